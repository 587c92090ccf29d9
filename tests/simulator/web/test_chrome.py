from tests.simulator.web.pages import FOLDER, HEAD

CHROME, FILES = "com.android.chrome", "com.google.android.documentsui"


def test_a_page_from_files_is_lost_in_the_first_run_and_opens_the_second_time(handset):
    handset.system.files.write_text(f"{FOLDER}/a page.html", f"{HEAD}<p>Arrived</p>")
    handset.system.packages.clear(CHROME)
    handset.system.packages.grant(CHROME, "POST_NOTIFICATIONS")
    handset.open(FILES)
    handset.tap("a page.html")
    handset.display.tap(540, 3000)
    handset.tap("Chrome", "Just once", "Accept & continue", "No thanks")
    assert handset.package == FILES

    handset.tap("a page.html")
    assert {"Open with Chrome", "Use a different app"} <= set(handset.labels())
    handset.tap("Just once")
    address = handset.find("url_bar").text
    assert address.startswith("content://") and "Arrived" in handset.labels()

    handset.tap("More options", "New tab", "search_box_text")
    assert "Arrived" not in handset.labels()
    handset.display.type_text(f"{address}\n")
    assert "Arrived" in handset.labels()
    handset.tap("Switch or close tabs", "action_button", "tab_title")
    assert "Arrived" in handset.labels()
