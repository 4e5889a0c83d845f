// Gives a page without Python the look that the player chose at the table.
try {
  const { data } = JSON.parse(localStorage.getItem("haven.settings"));
  for (const name of ["back", "deck", "text", "theme"]) {
    if (data[name]) document.documentElement.setAttribute("data-" + name, data[name]);
  }
} catch (_) {
  // Nothing is stored, or storage is blocked.
}
