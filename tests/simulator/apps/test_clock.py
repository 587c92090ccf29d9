def test_the_stopwatch_never_shows_a_sixtieth_second(handset, pass_time):
    pass_time(1)
    handset.open("com.google.android.deskclock")
    handset.tap("Stopwatch", "Start")
    pass_time(59.999)
    assert "00:59.99" in handset.labels()
