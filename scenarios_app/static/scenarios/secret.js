// Reloading must not send the form again, which would make a second secret.
history.replaceState(null, "", document.getElementById("done").href);

const secret = document.getElementById("secret");
const copy = document.getElementById("copy");
copy.hidden = !navigator.clipboard; // there is none without https
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(secret.value);
  copy.textContent = copy.dataset.copied;
});
secret.addEventListener("focus", () => secret.select());
