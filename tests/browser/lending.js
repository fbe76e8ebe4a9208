// Starts a page on a Python that an earlier page has used, as starting a new one is most of a test's time.
// The Pythons live in the tab that opened this one. With no such tab, the page starts as it does for a GM.
{
  const nextFrame = window.requestAnimationFrame;
  window.requestAnimationFrame = (work) => {
    // boot.js waits for one frame, and then starts Python.
    const lend = document.currentScript?.src.endsWith("/boot.js") && (opener?.lend || opener?.opener?.lend);
    if (!lend) return nextFrame(work);
    window.requestAnimationFrame = nextFrame;
    const src = document.documentElement.dataset.runtime + "idiomorph.min.js";
    document.head.append(Object.assign(document.createElement("script"), { src, onload: () => lend(window) }));
  };
}
