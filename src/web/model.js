/* exported model */
/* global WASM_BASE64 */
// The C model, and the shapes of its answers. Nothing about a GPU is worked out in JavaScript.

/**
 * @typedef {{key: string, label: string, min: number, max: number, step: number, unset: number}} Control
 * @typedef {{name: string, peak: number, peakText: string}} Roof
 * @typedef {{error?: string, name: string, standing: string, staticLimit: number, bandwidth: number,
 *     bandwidthText: string, controls: Control[], roofs?: Roof[]}} Gpu
 * @typedef {{name: string, allows: number, binds: number, capacity: number, used: number,
 *     allocated: number}} Limit
 * @typedef {{blocks: number, resident: number, exact: number, percent: string, block: string, sm: string,
 *     answer: string, otherAnswer: string, nextStep: string, limits: Limit[],
 *     working: {limit: string, meaning: string, arithmetic: string, result: string}[]}} Answer
 * @typedef {{share: number, last: number}} Step
 * @typedef {{byMemory: number, attainable: number, share: string, rateText: string,
 *     attainableText: string}} Placement
 * @typedef {Record<string, number>} Values by the name of the flag
 */

const model = (() => {
    const LONGEST_NAME = 79;
    const decoder = new TextDecoder();
    /** @type {Record<string, any>} */ let result = {};
    let target = result;

    /** @returns {Uint8Array} */
    const memory = () => new Uint8Array(wasm.memory.buffer);

    /** @type {(address: number) => string} */
    const string = (address) => decoder.decode(memory().subarray(address, memory().indexOf(0, address)));

    const page = {
        /** @type {(list: number) => void} */
        row: (list) => {
            const key = string(list);
            (result[key] = result[key] || []).push((target = {}));
        },
        /** @type {(key: number, value: number) => void} */
        number: (key, value) => {
            target[string(key)] = value;
        },
        /** @type {(key: number, value: number) => void} */
        text: (key, value) => {
            target[string(key)] = string(value);
        },
    };

    // The C library links its file calls along with snprintf, and never makes one.
    const noFiles = new Proxy({}, {get: () => () => 0});
    const compiled = new WebAssembly.Module(Uint8Array.from(atob(WASM_BASE64), (c) => c.charCodeAt(0)));
    /** @type {Record<string, any>} */
    const wasm = new WebAssembly.Instance(compiled, {page, wasi_snapshot_preview1: noFiles}).exports;

    /** @type {(name: string, ...args: number[]) => any} */
    function ask(name, ...args) {
        result = target = {};
        wasm[name](...args);
        return result;
    }

    return {
        /** @type {() => {name: string, label: string, vendor: string, section: string}[]} */
        gpus: () => ask("list_gpus").gpus,

        /** @type {(name: string) => Gpu} */
        choose(name) {
            const bytes = new TextEncoder().encode(name).subarray(0, LONGEST_NAME);
            memory().set([...bytes, 0], wasm.name_address());
            return ask("choose_gpu");
        },

        /** @type {(flags: Values) => Answer} */
        calc(flags) {
            /** @type {Values} */
            const all = {barriers: 1, carveout: -1, ...flags};
            const given = [all.threads, all.regs || all.vgprs, all.smem, all["dyn-smem"], all.barriers,
                all.carveout, all.cluster, all.agprs, all.sgprs, all.wave || all.subgroup, all["cu-mode"],
                all["large-grf"]];
            wasm.set_launch(...given.map((value) => value || 0));
            return ask("calc");
        },

        /** Varies the launch of the last calc.
         * @type {(resource: number) => Step[]} */
        sweep: (resource) => ask("sweep", resource).steps,

        /** @type {(peak: number, intensity: number, rate: number) => Placement} */
        place: (peak, intensity, rate) => ask("place_kernel", peak, intensity, rate),
    };
})();
