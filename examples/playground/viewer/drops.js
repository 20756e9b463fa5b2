// Turns dropped or chosen files and folders into a list of `{ path, file }`.

const isSkipped = (name) => name.startsWith(".") || name === "node_modules";

/** `onFiles` gets a promise of the list. */
export function watchDrops(inputs, onFiles) {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      const files = Array.from(input.files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
      if (files.length > 0)
        onFiles(Promise.resolve(files.filter(({ path }) => !path.split("/").slice(1).some(isSkipped))));
      input.value = "";
    });
  }
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop")
        onFiles(Promise.all(Array.from(event.dataTransfer.items, filesOfItem)).then((all) => all.flat()));
    });
  }
}

function filesOfItem(item) {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesOfEntry(entry);
  const file = item.getAsFile();
  return file ? [{ path: file.name, file }] : [];
}

async function filesOfEntry(entry) {
  const call = (owner, method) => new Promise((resolve, reject) => owner[method](resolve, reject));
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await call(entry, "file") }];
  const reader = entry.createReader();
  const children = [];
  // A folder is listed in batches, of which the last is empty.
  for (let batch; batch?.length !== 0; ) {
    batch = await call(reader, "readEntries");
    children.push(...batch.filter(({ name }) => !isSkipped(name)));
  }
  return (await Promise.all(children.map(filesOfEntry))).flat();
}
