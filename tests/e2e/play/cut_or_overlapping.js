// Each line of text that shows must lie inside whatever clips it, and clear of the other lines.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const lines = [];
  const faults = [];

  const fit = (line, parent) => {
    let cut = false;
    for (let node = parent; node; node = node.parentElement) {
      const style = getComputedStyle(node);
      if (style.overflowX === "visible" && !node.matches("button")) continue;
      const box =
        node === document.body
          ? new DOMRect(0, 0, innerWidth, innerHeight)
          : node.getBoundingClientRect();
      const outX = line.left < box.left - 1 || line.right > box.right + 1;
      const outY = line.top < box.top || line.bottom > box.bottom;
      const scrollsAcross = style.overflowX === "auto" && node.matches("[tabindex]:has(table)");
      if (box.width < 2 || (style.overflowY === "auto" && outY) || (scrollsAcross && outX)) {
        return "out of sight";
      }
      cut ||= outX || outY;
      if (node.matches("body, dialog")) break;
    }
    return cut ? "cut" : "whole";
  };

  // A panel may cover the table, and a dialog's content may scroll beneath its "More".
  const isUncovered = (line, parent) => {
    const onTop = document.elementFromPoint(
      (line.left + line.right) / 2,
      (line.top + line.bottom) / 2,
    );
    const samePanel = onTop?.closest(".panel, .win") === parent.closest(".panel, .win");
    const meets = parent.contains(onTop) || onTop?.contains(parent) || samePanel;
    return !parent.closest(".more-below") && (parent.closest("#status") || meets);
  };

  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement;
    const said = text.data.trim();
    if (!said || !parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
      continue;
    }
    const range = new Range();
    range.selectNode(text);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const line = { said, left, right, top: top + height / 4, bottom: bottom - height / 4 };
      const found = fit(line, parent);
      if (found === "cut") faults.push(`cut: ${said}`);
      if (found !== "out of sight" && isUncovered(line, parent)) lines.push(line);
    }
  }

  lines.forEach((a, i) => {
    for (const b of lines.slice(0, i)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 0) faults.push(`${a.said} over ${b.said}`);
    }
  });
  return faults;
}
