// Takes from Chromium what iOS 16.4, Chrome 111 or Firefox 121 lacks, by MDN's compatibility tables.
{
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  const sets = "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union";
  const newer = [
    [iterators, "drop every filter find flatMap forEach includes join map reduce some take toArray"],
    [Array, "fromAsync"],
    [ArrayBuffer.prototype, "transfer transferToFixedLength"],
    [Error, "isError"],
    [JSON, "isRawJSON rawJSON"],
    [Map, "groupBy"],
    [Map.prototype, "getOrInsert getOrInsertComputed"],
    [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
    [Math, "f16round sumPrecise"],
    [Object, "groupBy"],
    [Promise, "try withResolvers"],
    [RegExp, "escape"],
    [RegExp.prototype, "unicodeSets"],
    [Set.prototype, sets],
    [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "setFromBase64 setFromHex toBase64 toHex"],
    [AbortSignal, "any"],
    [Blob.prototype, "bytes"],
    [Response.prototype, "bytes"],
    [ReadableStream.prototype, "values"],
    [URL, "canParse parse"],
    [URLSearchParams.prototype, "size"],
    [Element.prototype, "checkVisibility moveBefore"],
    [HTMLElement.prototype, "hidePopover popover showPopover togglePopover"],
    [window, "Iterator Float16Array DisposableStack requestIdleCallback cancelIdleCallback scheduler"],
  ];
  for (const [owner, names] of newer) for (const name of names.split(" ")) delete owner[name];
  delete ReadableStream.prototype[Symbol.asyncIterator];

  const withoutV = (given) => {
    if (given[1]?.includes("v")) throw new SyntaxError("Invalid flags supplied to RegExp constructor.");
    return given;
  };
  window.RegExp = new Proxy(RegExp, {
    apply: (Native, _, given) => Native(...withoutV(given)),
    construct: (Native, given, kind) => Reflect.construct(Native, withoutV(given), kind),
  });
}
