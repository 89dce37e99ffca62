// Moves files between the player's device and Python's file system.
const INBOX = "/tmp/inbox";
// One byte over the limit for a backup, so that Python refuses a larger file.
const MAX_BYTES = 256 * 2 ** 20 + 1;

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFile(FS, onFile) {
  // There is no `accept` filter, since a phone that does not know .jsonl would disable every
  // record.
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  picker.onchange = () => copyToInbox(FS, picker.files[0], onFile);
  document.querySelector("input[type=file]")?.remove();
  document.body.append(picker); // WebKit opens no picker for an element outside the document
  picker.click();
}

export function watchDrops(FS, onFile) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    copyToInbox(FS, event.dataTransfer.files[0], onFile);
  });
}

async function copyToInbox(FS, file, onFile) {
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  // Each file gets its own folder, since a match may still be open from a file of the same name.
  const folder = `${INBOX}/${Date.now()}`;
  FS.mkdirTree(folder);
  FS.writeFile(`${folder}/${file.name}`, bytes, { canOwn: true });
  // It is read-only, so that a match continues in a copy among the saved records.
  FS.chmod(`${folder}/${file.name}`, 0o444);
  onFile(`${folder}/${file.name}`);
}
