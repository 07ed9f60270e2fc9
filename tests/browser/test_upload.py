from playwright.sync_api import expect

from lecture_utils import datasets
from tools import lab as jupyterlab

CELLS = [
    "from lecture_utils.explorers import your_data\nbench = your_data.workbench()\nbench",
    "your_data.compare(bench)",
]


def upload(view, name, data):
    with view.page.expect_file_chooser() as chooser:
        view.get_by_role("button", name="Upload a CSV file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": data})


def test_an_untidy_upload_gets_a_live_boundary(lab):
    rows = [
        f"{a:.2f};{b:.2f};{'ja' if label > 0 else 'nein'}".replace(".", ",")
        for (a, b), label in zip(*datasets.moons(80), strict=True)
    ]
    lines = ["Messung im Mai", "<b>x</b>;cost $ per $;Art", *rows, "1,5;;ja", "NA;2,5;nein"]
    with lab.open(CELLS) as page:
        view = jupyterlab.run_all(page).first
        readout, picture = view.locator(".margins-readout"), view.locator("img")
        expect(readout).to_contain_text("penguins.csv")

        upload(view, "huge.csv", bytes(11_000_000))
        expect(readout).to_contain_text("an upload can carry 10 MB")

        upload(view, "mai.csv", "\r\n".join(lines).encode())
        expect(readout).to_contain_text("Dropped 2 of 82 rows")
        expect(readout).to_contain_text("1 in '<b>x</b>', 1 in 'cost $ per $'")
        expect(readout).to_contain_text("support vectors")
        expect(view.get_by_label("up", exact=True)).to_have_value("cost $ per $")

        words, source = readout.text_content(), picture.get_attribute("src")
        jupyterlab.drag_slider(jupyterlab.slider(view, "C"), 0)
        expect(readout).not_to_have_text(words)
        expect(picture).not_to_have_attribute("src", source)
        expect(readout).to_contain_text("support vectors")
        expect(page.locator("progress")).to_have_count(0)
