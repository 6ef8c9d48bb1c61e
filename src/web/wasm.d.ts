// The build puts the compiled model here.
declare const WASM_BASE64: string;
