"""A file for each picture that `model/lessons/pictures/` declares, named after its id.

Each has `draw(canvas, area, shown)`, and gives `canvas.target` every target that was declared.
One whose headline depends on what happens also has `words(shown)`: see `ending.py`.
One that must wait for the solver has `needs(shown)`, for the warm-up: see `review.py`.
One of many runs may have `groundwork(scenario)`, for the thread that plays them: see `wander.py`.
"""
