/** Shows the top of a settled page, with whatever fades or slides in at its end. */
export const AT_REST = `(() => {
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  return new Promise(requestAnimationFrame).then(() => {
    for (const animation of document.getAnimations()) {
      // One that never ends cannot be finished.
      try { animation.finish(); } catch {}
    }
  });
})()`;
