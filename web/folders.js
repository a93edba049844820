// The files of a drop, which may hold folders.

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((take, fail) => /** @type {FileSystemFileEntry} */ (entry).file(take, fail))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (batch.length === 0) return (await Promise.all(found)).flat();
    found.push(...batch.filter(({ name }) => !name.startsWith(".")).map(filesUnder));
  }
}

/**
 * Call it during the drop. A folder that cannot be listed comes as it is, and is reported when it is opened.
 * @param {DataTransfer} carried
 * @returns {Promise<File[]>}
 */
export async function droppedFiles(carried) {
  const items = [...carried.items].filter(({ kind }) => kind === "file");
  const listed = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
    return entry?.isDirectory ? filesUnder(entry).catch(() => file) : file;
  });
  return (await Promise.all(listed)).flat();
}
