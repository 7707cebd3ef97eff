// The counts, the times and the legends.

import {bar, brief, dot, h} from '../dom.js';

/** @import {Group, Legend, Message} from '../protocol.js' */

const MOST_TIMINGS = 8;

const figure = (/** @type {number} */ count) => h('span.figure', {}, count.toLocaleString('en'));

/** @type {(group: Group, hidden: boolean) => Element} */
export function groupRows(group, hidden) {
  return h(`div.group.${hidden ? 'off' : ''}`, {},
    h('button.row', {'data-do': 'hide', 'data-value': group.Name, 'aria-pressed': hidden, title: 'Hide or show'},
      !group.States && dot(group.Color), h('span.name', {}, group.Name),
      group.Lost > 0 && h('span.badge.bad', {}, `${group.Lost} lost`), figure(group.Count)),
    group.States?.map((state) => h(`div.row.${state.Count ? '' : 'none'}`, {},
      dot(state.Color), h('span.name', {}, state.Name), bar(state.Count / group.Count, state.Color), figure(state.Count))));
}

/** @param {Message} message */
export function timingRows({Timings: timings, TickRate: rate}) {
  if (!timings) return [];
  const total = timings.reduce((sum, timing) => sum + timing.Milliseconds, 0);
  const slow = total > 1000 / rate;
  return [
    h('h2', {}, 'Time by system', h(`span.${slow ? 'warm' : ''}`, {title: slow ? 'Slower than real time' : undefined}, `${total.toFixed(2)} ms`)),
    ...timings.slice(0, MOST_TIMINGS).filter((timing) => timing.Milliseconds > total / 100).map((timing) => h('div.row', {},
      h('span.name', {}, timing.System), bar(timing.Milliseconds / total), h('span.figure', {}, timing.Milliseconds.toFixed(2)))),
  ];
}

/** @param {Legend} legend */
export function legendBox({Title: title, Colors: colours, Names: names, Low: low, High: high, Problem: problem}) {
  const heading = h('code', {}, title);
  if (!colours) return h('div.legend', {}, heading, h('p.bad', {}, problem));
  if (names) return h('div.legend', {}, heading, names.map((name, i) => h('div.row', {}, dot(colours[i]), h('span.name', {}, name))));
  return h('div.legend', {}, heading,
    h('div.ramp', {style: `background: linear-gradient(to right, ${colours.join(', ')})`}),
    h('div.ends', {}, [low, (low + high) / 2, high].map((x) => h('span', {}, brief(x)))));
}
