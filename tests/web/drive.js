/* exported SCENES */
// Appended to the built page, where it uses the controls as a person would. Each scene gives lines of text.

const byId = (id) => document.getElementById(id);
const textOf = (id) => byId(id).textContent;

function enter(input, value) {
    if (input.type === "checkbox") input.checked = Boolean(value);
    else input.value = value;
    input.dispatchEvent(new Event("input", {bubbles: true}));
}

function follow(hash) {
    history.replaceState(null, "", hash);
    dispatchEvent(new HashChangeEvent("hashchange"));
}

let seed = 1;
function below(bound) {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
}

function randomLaunch() {
    const gpus = byId("gpu").options;
    enter(byId("gpu"), below(5) ? gpus[below(gpus.length)].value : "H100 SXM");
    for (const input of document.querySelectorAll("#controls [id]")) {
        const slider = input.nextElementSibling;
        if (input.type === "checkbox") enter(input, below(2));
        else if (input.options) enter(input, input.options[below(input.options.length)].value);
        else if (below(2)) enter(below(2) ? slider : input, 1 + (below(Number(slider.max) + 8) >> below(4)));
    }
}

const SCENES = {
    random: () => Array.from({length: 1000}, () => {
        randomLaunch();
        return `${textOf("command")}\t${textOf("answer")}`;
    }),

    link: () => [textOf("answer"), textOf("command"), textOf("verdict"), textOf("problem"),
        `answer shown: ${byId("answer").offsetParent !== null}`, `images: ${document.images.length}`],

    roundTrip: () => Array.from({length: 50}, () => {
        randomLaunch();
        const state = () => ["command", "roof-command", "answer"].map(textOf).join();
        const [before, link] = [state(), byId("link").getAttribute("href")];
        follow("#gpu=sm_10");
        follow(link);
        return state() === before && textOf("problem") === "" ? "same" : `differs: ${link}`;
    }),

    picture: () => [`blocks: ${document.querySelectorAll(".binds .block").length}`, `limiter: ${document.querySelector(".binds b").textContent}`,
        `charts: ${document.querySelectorAll(".chart .curve").length}`, `working: ${textOf("working")}`,
        `overflows: ${document.documentElement.scrollWidth > innerWidth}`, `background: ${getComputedStyle(document.body).backgroundColor}`,
        `unnamed: ${[...document.querySelectorAll("input, select")].filter((input) => !input.labels.length && !input.ariaLabel).length}`],

    // Chromium's window cannot be as narrow as a phone, so the page is.
    phone: () => {
        document.documentElement.style.width = "340px";
        dispatchEvent(new Event("resize"));
        const parts = [...document.querySelectorAll("section, table, svg, input, select")];
        const widest = Math.max(...parts.map((node) => node.getBoundingClientRect().right));
        return [`overflows: ${widest > 340}`, `background: ${getComputedStyle(document.body).backgroundColor}`];
    },

    move: () => {
        const lines = [textOf("verdict")];
        for (let i = 0; i < 12; i++) byId("roof-chart").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        lines.push(textOf("verdict"), textOf("roof-command"));
        for (const id of ["roof-chart", "sweep1"]) {
            const box = byId(id).getBoundingClientRect();
            const place = {buttons: 1, clientX: id === "sweep1" ? box.right : box.left, clientY: box.top};
            byId(id).dispatchEvent(new PointerEvent("pointerdown", place));
        }
        return [...lines, textOf("verdict"), textOf("command")];
    },
};
