/* global model, element, drawLimit, drawSweep, drawRoofline */
// The state, which lives in the URL, and the controls that change it.

(() => {
    const LARGEST = 2 ** 31 - 1;
    const SWITCHES = ["cu-mode", "large-grf"];
    /** In the order of the model's enum resource. */
    const SWEPT = [["threads"], ["regs", "vgprs"], ["smem"]];
    /** @type {Values} */
    const START = {threads: 256, regs: 40, vgprs: 40, smem: 16384};

    /** @type {Gpu} */ let gpu;
    /** @type {Values} */ let values = {};
    /** FLOP/byte and GFLOP/s.
     * @type {[number, number]} */
    let kernel = [1, 1];
    let roofName = "fp32";
    let pendingUrl = 0;
    /** @type {Map<Element, (x: number, y: number) => void>} */
    const pointerActions = new Map();

    /** @type {(id: string) => HTMLInputElement} */
    const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

    /** @type {(control: Control) => number} */
    const valueOf = (control) => (control.key in values ? values[control.key] : control.unset);

    /** Shared memory past the static limit can only be dynamic.
     * @returns {Values} */
    function flags() {
        const given = gpu.controls.filter((control) => valueOf(control) !== control.unset);
        return Object.fromEntries(given.map((control) =>
            [control.key === "smem" && values.smem > gpu.staticLimit ? "dyn-smem" : control.key, valueOf(control)]));
    }

    /** @returns {string} */
    function link() {
        const parameters = new URLSearchParams({gpu: gpu.name});
        for (const control of gpu.controls) {
            if (valueOf(control) !== control.unset) parameters.set(control.key, String(valueOf(control)));
        }
        if (gpu.roofs) parameters.set("kernel", [roofName, ...kernel].join("_"));
        if (byId("hide").checked) parameters.set("hide", "1");
        return `#${parameters}`;
    }

    /** @type {(key: string, text: string) => boolean} */
    function setValue(key, text) {
        const value = Number(text);
        const lowest = key === "threads" ? 1 : key === "carveout" ? -1 : 0;
        const highest = key === "carveout" ? 100 : SWITCHES.includes(key) ? 1 : LARGEST;
        const valid = text.trim() !== "" && Number.isInteger(value) && value >= lowest && value <= highest;
        if (valid) values[key] = value;
        return valid;
    }

    /** @type {(place: number[], digits?: number) => boolean} */
    function setKernel(place, digits = 12) {
        const valid = place.length === 2 && place.every((value) => value >= 1e-6 && value <= 1e12);
        if (valid) kernel = [Number(place[0].toPrecision(digits)), Number(place[1].toPrecision(digits))];
        return valid;
    }

    /** @type {(control: Control) => Element} */
    function makeControl(control) {
        const {key, label, min, max, step} = control;
        const name = element("label", {for: key}, key === "smem" ? `${label}, bytes` : label);
        if (SWITCHES.includes(key)) return element("div", {class: "switch"}, element("input", {id: key, type: "checkbox", "data-key": key}), name);
        if (key === "wave" || key === "subgroup") {
            const sizes = [8, 16, 32, 64].filter((size) => size >= min && size <= max);
            const options = sizes.map((size) => element("option", {}, `${size}`));
            return element("div", {class: "control"}, name, element("select", {id: key, "data-key": key}, ...options));
        }
        return element("div", {class: "control"}, name,
            element("input", {id: key, type: "number", min: key === "threads" ? 1 : Math.max(min, 0), placeholder: "not set", "data-key": key}),
            element("input", {type: "range", min, max, step, "aria-label": label, "data-key": key}));
    }

    /** @type {(name: string) => string | undefined} */
    function chooseGpu(name) {
        const found = model.choose(name);
        if (found.error) return found.error;
        gpu = found;
        byId("gpu").value = gpu.name;
        byId("controls").replaceChildren(...gpu.controls.map(makeControl));
        byId("roof").replaceChildren(...(gpu.roofs || []).map((roof) => element("option", {}, roof.name)));
        byId("standing").textContent = gpu.standing;
        return undefined;
    }

    /** @returns {void} */
    function showControls() {
        for (const control of gpu.controls) {
            for (const node of document.querySelectorAll(`[data-key="${control.key}"]`)) {
                const input = /** @type {HTMLInputElement} */ (node);
                const value = valueOf(control);
                if (input.type === "checkbox") input.checked = value === 1;
                else if (input.type !== "number") input.value = String(value);
                else if (input !== document.activeElement) input.value = value < 0 ? "" : String(value);
            }
        }
    }

    /** @type {(answer: Answer) => void} */
    function showAnswer(answer) {
        const whole = `The whole GPU holds ${answer.exact ? "" : "at most "}${answer.resident.toLocaleString("en-US")} at once.`;
        byId("percent").textContent = answer.percent;
        byId("answer").textContent = answer.answer;
        byId("advice").textContent = [answer.otherAnswer, answer.nextStep, answer.resident ? whole : ""].join(" ");
        byId("summary").classList.toggle("cannot", answer.blocks === 0);
        byId("inside").textContent = `Inside one ${answer.sm}, ${answer.block} by ${answer.block}`;
        byId("limits").replaceChildren(...answer.limits.map((limit) => drawLimit(limit, answer.blocks)));
        const least = `the least of ${answer.limits.map((limit) => limit.allows).join(", ")}`;
        const lines = [...answer.working, {limit: "answer", meaning: `${answer.block}s`, arithmetic: least, result: `${answer.blocks}`}];
        byId("working").replaceChildren(...lines.map((line, i) => {
            const starts = i === 0 || line.limit !== lines[i - 1].limit;
            return element("tr", {class: starts ? "starts" : ""}, element("th", {scope: "row"}, starts ? line.limit : ""),
                ...[line.meaning, line.arithmetic, line.result].map((text) => element("td", {}, text)));
        }));
    }

    /** @returns {void} */
    function showSweeps() {
        const controls = SWEPT.map((keys) => gpu.controls.find((control) => keys.includes(control.key)));
        controls.forEach((control, resource) => (byId(`sweep${resource}`).hidden = !control));
        controls.forEach((control, resource) => {
            if (!control) return;
            const holder = byId(`sweep${resource}`);
            const valueAt = drawSweep(holder, control, model.sweep(resource), valueOf(control));
            holder.setAttribute("aria-label", `Occupancy against ${control.label}`);
            pointerActions.set(holder, (x) => {
                values[control.key] = Math.min(Math.max(Math.round(valueAt(x) / control.step) * control.step, control.min), control.max);
            });
        });
    }

    /** Gives the roofline's flags.
     * @returns {string} */
    function showRoofline() {
        byId("roofline").hidden = !gpu.roofs;
        byId("no-roofline").hidden = Boolean(gpu.roofs);
        if (!gpu.roofs) return "";
        const roof = gpu.roofs.find(({name}) => name === roofName) || gpu.roofs[0];
        const placement = model.place(roof.peak, kernel[0], kernel[1] * 1e9);
        const placeAt = drawRoofline(byId("roof-chart"), gpu, roof, kernel, placement);
        pointerActions.set(byId("roof-chart"), (x, y) => setKernel(placeAt(x, y), 3));
        byId("roof").value = roofName = roof.name;
        ["intensity", "gflops"].forEach((id, i) => {
            if (byId(id) !== document.activeElement) byId(id).value = String(kernel[i]);
        });
        byId("verdict").textContent = `${placement.byMemory ? "Memory" : "Compute"}-bound: ${placement.rateText} is ${placement.share} of the ` +
            `${placement.attainableText} that the ${placement.byMemory ? "dram" : roof.name} roof allows here.` +
            (kernel[1] * 1e9 > placement.attainable ? " No kernel can be above its roof." : "");
        return `--point-roof ${roof.name} --point kernel:${kernel[1]}e9:${(kernel[1] * 1e9 / kernel[0]).toPrecision(6)}:1`;
    }

    /** @returns {void} */
    function show() {
        const given = flags();
        document.body.classList.toggle("hidden", byId("hide").checked);
        showControls();
        showAnswer(model.calc(given));
        showSweeps();
        const point = showRoofline();
        const name = /^[\w.-]+$/.test(gpu.name) ? gpu.name : `'${gpu.name}'`;
        const launch = Object.entries(given).map(([key, value]) => (SWITCHES.includes(key) ? `--${key}` : `--${key} ${value}`));
        byId("command").textContent = `gpuocc calc --gpu ${name} ${launch.join(" ")}`;
        byId("roof-command").textContent = point && `gpuocc roofline --gpu ${name} ${point}`;
        byId("link").setAttribute("href", link());
    }

    /** Browsers limit how often the URL may change.
     * @returns {void} */
    function changed() {
        byId("problem").textContent = "";
        show();
        clearTimeout(pendingUrl);
        pendingUrl = setTimeout(() => history.replaceState(null, "", link()), 200);
    }

    /** @returns {void} */
    function readUrl() {
        clearTimeout(pendingUrl);
        const parameters = new URLSearchParams(location.hash.slice(1));
        const problems = [chooseGpu(parameters.get("gpu") || "H100")].filter(Boolean);
        if (problems.length > 0) chooseGpu("H100");
        values = parameters.has("threads") ? {threads: START.threads} : {...START};
        setKernel([2, gpu.bandwidth / 1e9], 3);
        roofName = "fp32";
        byId("hide").checked = parameters.get("hide") === "1";
        for (const [key, text] of parameters) {
            const parts = text.split("_");
            const known = gpu.controls.some((control) => control.key === key) ? setValue(key, text)
                : key === "kernel" ? setKernel(parts.splice(-2).map(Number)) : key === "gpu" || key === "hide";
            if (!known) problems.push(`${key}=${text} does not suit this GPU, and is ignored`);
            else if (key === "kernel") roofName = parts.join("_");
        }
        byId("problem").textContent = problems.length > 0 ? `In this link, ${problems.join("; ")}` : "";
        show();
    }

    /** @type {(event: Event) => void} */
    function onInput(event) {
        const input = /** @type {HTMLInputElement} */ (event.target);
        const control = gpu.controls.find(({key}) => key === input.dataset.key);
        if (control) {
            const blank = input.value === "" && control.key !== "threads" && !input.validity.badInput;
            const text = input.type === "checkbox" ? String(Number(input.checked)) : blank ? String(control.unset) : input.value;
            if (!setValue(control.key, text)) return;
        } else if (input.id === "gpu") {
            const registers = values.regs || values.vgprs || 0;
            values = {threads: values.threads, smem: values.smem || 0, regs: registers, vgprs: registers};
            chooseGpu(input.value);
        } else if (input.id === "roof") {
            roofName = input.value;
        } else if (input.id !== "hide" && !setKernel([Number(byId("intensity").value), Number(byId("gflops").value)])) {
            return;
        }
        changed();
    }

    /** @type {(event: PointerEvent) => void} */
    function onPointer(event) {
        const holder = /** @type {Element} */ (event.currentTarget);
        const action = pointerActions.get(holder);
        if (!action || event.buttons !== 1) return;
        if (event.type === "pointerdown" && event.isTrusted) holder.setPointerCapture(event.pointerId);
        const box = holder.getBoundingClientRect();
        action(event.clientX - box.left, event.clientY - box.top);
        changed();
    }

    /** @type {(event: KeyboardEvent) => void} */
    function onArrow(event) {
        /** @type {Record<string, number[]>} */
        const moves = {ArrowLeft: [0.8, 1], ArrowRight: [1.25, 1], ArrowDown: [1, 0.8], ArrowUp: [1, 1.25]};
        if (!(event.key in moves)) return;
        event.preventDefault();
        setKernel(kernel.map((value, i) => value * moves[event.key][i]), 3);
        changed();
    }

    /** @returns {void} */
    function listGpus() {
        /** @type {Map<string, Element>} */
        const groups = new Map();
        for (const vendor of ["NVIDIA", "AMD", "Intel"]) {
            for (const section of ["products", "architectures"]) groups.set(vendor + section, element("optgroup", {label: `${vendor} ${section}`}));
        }
        for (const {name, label, vendor, section} of model.gpus()) {
            /** @type {Element} */ (groups.get(vendor + section)).append(element("option", {value: name}, label));
        }
        byId("gpu").append(...groups.values());
    }

    listGpus();
    document.addEventListener("input", onInput);
    document.addEventListener("focusout", () => setTimeout(showControls));
    for (const holder of document.querySelectorAll(".chart")) {
        for (const type of ["pointerdown", "pointermove"]) holder.addEventListener(type, /** @type {EventListener} */ (onPointer));
    }
    byId("roof-chart").addEventListener("keydown", onArrow);
    byId("replay").addEventListener("click", () => {
        show();
        for (const block of document.querySelectorAll(".block, .refused")) block.classList.add("arriving");
    });
    addEventListener("hashchange", readUrl);
    addEventListener("resize", show);
    readUrl();
})();
