// Sends a folder with its paths, and says before the wait when an upload is too large.

const form = document.querySelector("form[data-most-bytes]");
const [file, folder] = form.querySelectorAll("[type=file]");
const { mostBytes, mostFiles, tooLarge, tooMany } = form.dataset;

// The server passes over hidden files, and a `.git` may be larger than all the rest.
function filesOfFolder() {
  return [...folder.files].filter((each) => !each.webkitRelativePath.includes("/."));
}

form.addEventListener("change", () => {
  const bytes = [...file.files, ...filesOfFolder()].reduce((sum, each) => sum + each.size, 0);
  const excess = bytes > mostBytes ? tooLarge : "";
  file.setCustomValidity(file.files.length > mostFiles ? tooMany : file.files.length ? excess : "");
  folder.setCustomValidity(folder.files.length ? excess : "");
});

form.addEventListener("formdata", ({ formData }) => {
  const files = filesOfFolder();
  formData.delete("folder");
  if (!files.length) return;
  formData.set("folder", new Blob(files), "folder");
  formData.set("listing", JSON.stringify(files.map((each) => [each.webkitRelativePath, each.size])));
});
