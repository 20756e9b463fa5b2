export function loadPapa(): typeof import("papaparse");
