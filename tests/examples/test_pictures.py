from tests.support.playing import ROOT, python


def test_the_pictures_of_the_manual_are_what_the_library_draws(tmp_path):
    python(ROOT / "examples/draw_pictures.py", tmp_path)
    drawn, kept = (
        {path.name: path.read_text("utf-8") for path in folder.glob("*.svg")}
        for folder in (tmp_path, ROOT / "docs/pictures")
    )
    assert drawn == kept, "run: python examples/draw_pictures.py docs/pictures"
