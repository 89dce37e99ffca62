// Files between the person's device and Python's file system.
const INBOX = "/tmp/inbox";
const LARGEST = 64 * 2 ** 20 + 1; // enough for the reader to refuse it as too large

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFile(FS, received) {
  // With no `accept`: a phone that does not know .jsonl would dim every record.
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => take(FS, picker.files[0], received);
  picker.click();
}

export function watchDrops(FS, received) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(FS, event.dataTransfer.files[0], received);
  });
}

async function take(FS, file, received) {
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, LARGEST).arrayBuffer());
  // A folder each, since a match may still be open from a file of the same name.
  const folder = `${INBOX}/${Date.now()}`;
  FS.mkdirTree(folder);
  FS.writeFile(`${folder}/${file.name}`, bytes, { canOwn: true });
  FS.chmod(`${folder}/${file.name}`, 0o444); // so that a match goes on in a copy, which is kept
  received(`${folder}/${file.name}`);
}
