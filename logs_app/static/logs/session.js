import { LiveLog } from "./live-log.js";

const root = document.getElementById("session");
const sign = root.querySelector(".log-following");

// Someone who is watching the end of the log stays at its end.
let isAtEnd = false;
if (sign) new IntersectionObserver(([seen]) => (isAtEnd = seen.isIntersecting)).observe(sign);

const liveLog = new LiveLog(root, (news) => {
  if (isAtEnd) sign.scrollIntoView({ block: "end" });
  sign.hidden = news.isOver;
});
if (root.dataset.feed) liveLog.start();

// A link to an entry that is on this page needs no new page.
root.addEventListener("click", (event) => {
  const link = event.target.closest('a[href*="?entry="]');
  if (!link || event.ctrlKey || event.metaKey || !document.getElementById(link.hash.slice(1))) return;
  event.preventDefault();
  liveLog.showAll();
  location.hash = link.hash;
  document.querySelector(":target").scrollIntoView();
  history.replaceState(null, "", link.href);
});

// The theme keeps the page hidden until it has started, so the browser's own jump comes too early.
addEventListener("load", () => document.querySelector(":target")?.scrollIntoView());
