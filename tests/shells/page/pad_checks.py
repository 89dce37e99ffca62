"""These check the pad that a browser is showing: its sizes, and what axe-core finds."""

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}

# Returns whatever is too small or out of sight.
MISFITS = """(mayScroll) => {
    const problems = [], pad = document.querySelector("#pad"), rows = pad.querySelector(".rows");
    const screen = document.querySelector("canvas").getBoundingClientRect();
    const inSight = (box) => box.left > -1 && box.top > -1
        && box.right < innerWidth + 1 && box.bottom < innerHeight + 1;
    if (!inSight(screen) || screen.width < 300) problems.push("the screen");
    if (!mayScroll && rows.scrollHeight > rows.clientHeight + 1) problems.push("scrolls");
    if (rows.scrollWidth > rows.clientWidth + 1) problems.push("scrolls sideways");
    for (const grid of pad.querySelectorAll(".grid")) {
        if (grid.scrollWidth > grid.clientWidth + 1) problems.push(`too wide: ${grid.ariaLabel}`);
    }
    for (const line of pad.querySelectorAll("header p")) {
        if (line.scrollHeight > line.parentNode.clientHeight + 1) problems.push("a cut prompt");
    }
    for (const control of pad.querySelectorAll("button, input")) {
        const box = control.getBoundingClientRect(), name = control.ariaLabel ?? control.innerText;
        if (Math.min(box.width, box.height) < 44) problems.push(`small: ${name}`);
        if (control.matches("button") && control.scrollWidth > control.clientWidth + 1) {
            problems.push(`overflows: ${name}`);
        }
        if (box.right > innerWidth) problems.push(`off the side: ${name}`);
        if (control.closest(".bar") && !inSight(box)) problems.push(`hidden: ${name}`);
    }
    for (const part of pad.querySelectorAll("*")) {
        if (parseFloat(getComputedStyle(part).fontSize) < 16) problems.push(part.innerText);
    }
    return problems;
}"""


def serious_findings(tab):
    found = tab.evaluate("axe.run()")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]
