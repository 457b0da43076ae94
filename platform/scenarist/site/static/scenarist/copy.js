// Buttons that copy the field beside them.

for (const button of document.querySelectorAll("[data-copied]")) {
  const field = button.parentElement.querySelector("input");
  const label = button.textContent;
  field.onfocus = () => field.select();
  button.onclick = async () => {
    field.select();
    // Plain HTTP has no `clipboard`.
    await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  };
}
