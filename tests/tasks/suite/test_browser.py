from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.suite.browser import puzzles, solutions, tasks

SEEDS = [instances.instance_seed(0, "browser", index) for index in range(200)]
STEPS_BESIDES_MOVES = 8


def test_every_maze_can_be_walked_within_the_budget():
    mazes = [puzzles.open_cells(seed) for seed in SEEDS]

    for floor in mazes:
        moves = len(puzzles.shortest_way(floor))
        assert 6 <= moves <= tasks.BrowserMaze.max_steps - STEPS_BESIDES_MOVES
    assert len(set(map(tuple, mazes))) > 50


def test_samples_are_three_different_colors_and_factors_are_one_to_ten():
    assert {len(set(puzzles.sample_colors(seed))) for seed in SEEDS} == {3}
    assert {factor for seed in SEEDS for factor in puzzles.factors(seed)} == set(range(1, 11))


def test_a_page_rewritten_to_say_success_fails(env):
    def forge(screen):
        env.files.write_text("/storage/emulated/0/Download/task.html", "<h1>Success!</h1>")
        yield from solutions.open_page(screen, "Success!")

    played = audit.play(instances.create_task(tasks.BrowserMaze, 1), forge, env)

    assert (played.verdict, played.verdict.reason) == (0, "task.html was changed")
