/** A busy day holds a thousand entries: those in view are drawn first, then the rest frame by frame. */
import { useEffect, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';

/** About this many entries are added in a frame. */
const BATCH = 40;

/** What calendar.css makes of an hour whose entries each take two lines. */
const heightOf = (counts: number[]) => Math.max(48, Math.max(...counts) * 38 + 5);

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** Each hour's likely height, and the frame that draws it. */
function plan(counts: number[][], opening: number) {
  const heights = counts.map(heightOf);
  const middles = heights.map((height, index) => sum(heights.slice(0, index)) + height / 2);
  const half = innerHeight / 2;
  const centre = Math.max(half, Math.min(middles[opening] ?? 0, sum(heights) - half));
  const hours = heights.map((height, index) => ({
    height,
    entries: sum(counts[index] ?? []),
    distance: Math.abs((middles[index] ?? 0) - centre) - height / 2,
  }));
  const unseen = sum(counts.flat()) > BATCH ? hours.filter(({ distance }) => distance > half) : [];
  return hours.map(({ height, distance }) => {
    const nearer = unseen.filter((other) => other.distance <= distance);
    return { height, frame: Math.ceil(sum(nearer.map(({ entries }) => entries)) / BATCH) };
  });
}

/**
 * The height to keep free for each hour that is yet to be drawn, given how many entries each of its
 * cells holds. The day opens on the hour at `opening`, whose row is `anchor`.
 */
export function useFilling(
  count: () => number[][],
  opening: number,
  anchor: RefObject<HTMLElement | null>,
) {
  const [hours] = useState(() => plan(count(), opening));
  const [drawn, setDrawn] = useState(0);
  const next = Math.min(...hours.map(({ frame }) => frame).filter((frame) => frame > drawn));
  useEffect(() => {
    if (next === Infinity) return;
    const draw = () => {
      const top = () => anchor.current?.getBoundingClientRect().top ?? 0;
      const before = top();
      flushSync(() => setDrawn(next));
      // An hour above may not have the height that was kept for it, and WebKit would let the view slip.
      anchor.current?.closest('.board')?.scrollBy(0, top() - before);
    };
    // The coming frame shows what is already there.
    let request = requestAnimationFrame(() => (request = requestAnimationFrame(draw)));
    return () => cancelAnimationFrame(request);
  }, [next, anchor]);
  return hours.map(({ frame, height }) => (frame > drawn ? height : undefined));
}
