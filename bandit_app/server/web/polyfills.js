// What Streamlit's scripts use beyond the browsers that too_old.js lets in. A recent browser keeps its own.
{
  const add = (owner, name, value) => {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  };

  const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  add(iteratorPrototype, "toArray", function () {
    return [...this];
  });

  add(Promise, "withResolvers", function () {
    const parts = {};
    parts.promise = new this((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  });

  // Streamlit builds its patterns with the v flag at run time. They mean the same with the u flag, once
  // each difference of sets, [A--B], is written as "not B, but A".
  if (!("unicodeSets" in RegExp.prototype)) {
    const set = String.raw`\\[pPu]\{[^}]+\}|\\.|\(\?:\(\?!.+?\)\)`;
    const difference = new RegExp(String.raw`\[(${set})--(${set})\]`);
    const asAtom = (part) => (part.startsWith("(") ? part : `[${part}]`);
    const withoutDifferences = (pattern) => {
      const simpler = pattern.replace(difference, (_, a, b) => `(?:(?!${asAtom(b)})(?:${asAtom(a)}))`);
      return simpler === pattern ? pattern : withoutDifferences(simpler);
    };
    const translated = ([pattern, flags]) =>
      flags?.includes("v")
        ? [withoutDifferences(String(pattern)), flags.replace("v", "u")]
        : [pattern, flags];
    window.RegExp = new Proxy(RegExp, {
      apply: (Native, _, given) => Native(...translated(given)),
      construct: (Native, given, kind) => Reflect.construct(Native, translated(given), kind),
    });
  }
}
