// Replaces the page with one line in a browser that lacks what no polyfill can add. Any browser must be
// able to parse this, so it is written in ES5.
(function () {
  function isRecentEnough() {
    try {
      new Function("class Probe { static {} }");
      new RegExp("(?<=a)b");
      new DecompressionStream("deflate");
      return CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, blue)");
    } catch (missing) {
      return !missing;
    }
  }

  if (isRecentEnough()) return;
  var line = document.createElement("p");
  line.textContent = document.querySelector("script[data-too-old]").getAttribute("data-too-old");
  line.style.cssText = "margin: 2rem; font: 1.1rem/1.5 sans-serif";
  document.title = "Bandit Arena";
  document.documentElement.appendChild(document.createElement("body")).appendChild(line);
  window.stop(); // or it would download the whole dashboard first
})();
