// Papa Parse takes a millisecond to start. Unlike an import, a `require` can wait until a CSV file is read.
exports.loadPapa = () => require("papaparse");
