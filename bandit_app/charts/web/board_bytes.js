// The reverse of board.encoded. A Response would read the stream in later tasks, behind the page's rendering.
async function decodedBoard(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer, decoder] = [readable.getReader(), writable.getWriter(), new TextDecoder()];
  writer.write(bytes);
  writer.close();
  let text = "";
  for (let part; !(part = await reader.read()).done;) text += decoder.decode(part.value, { stream: true });
  const board = JSON.parse(text);
  for (const trace of board.panels.flatMap(({ views }) => views).flatMap(([, figure]) => figure.data)) {
    for (const key of ["x", "y"]) if (typeof trace[key] === "number") trace[key] = board.arrays[trace[key]];
  }
  return board;
}
