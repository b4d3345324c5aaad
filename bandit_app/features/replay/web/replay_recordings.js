// The recordings of recordings.py: unpacking them, and finding a step in them. Steps count from 0.

const KEPT_STRETCHES = 8;

async function unpackColumn({ single, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new (single ? Float32Array : Float64Array)(await new Response(stream).arrayBuffer());
}

async function unpackRecording(packed) {
  const columns = Object.entries(packed).map(async ([name, column]) => [name, await unpackColumn(column)]);
  return Object.fromEntries(await Promise.all(columns));
}

// One strategy at one step: numbers for the pull, and arrays over the shown arms and features.
function frameOf(recording, index) {
  return Object.fromEntries(
    Object.entries(recording).map(([name, column]) => {
      const width = column.length / recording.step.length;
      return [name, width === 1 ? column[index] : column.subarray(index * width, (index + 1) * width)];
    }),
  );
}

class Recordings {
  constructor(identity, stretchLength, opening) {
    Object.assign(this, { identity, stretchLength, opening, stretches: new Map() });
  }

  stretchOf(step) {
    return Math.floor(step / this.stretchLength);
  }

  hasStretch(stretch) {
    return stretch === 0 || this.stretches.has(stretch);
  }

  keep(recordings) {
    const stretch = this.stretchOf(recordings[0].step[0]);
    this.stretches.delete(stretch);
    this.stretches.set(stretch, recordings);
    if (this.stretches.size > KEPT_STRETCHES) this.stretches.delete(this.stretches.keys().next().value);
  }

  // Each strategy's frame at this step, or at the nearest one before it that is at hand.
  framesAt(step) {
    const recordings = this.stretches.get(this.stretchOf(step)) ?? this.opening;
    const index = recordings[0].step.findLastIndex((recorded) => recorded <= step);
    return recordings.map((recording) => frameOf(recording, index));
  }
}
