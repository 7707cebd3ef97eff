// Says why the chosen entity does what it does.

import {bar, brief, dot, h} from '../dom.js';
import {length, vector} from '../draw/maths.js';
import {machine} from './machine.js';

/**
 * @import {Child} from '../dom.js'
 * @import {Entry, Fact, Force, Inspection, Message, Reading, Trigger} from '../protocol.js'
 */

const FORCE_COLOURS = ['#ffb347', '#35c9a0', '#f07ad2', '#6cc4f4', '#ff6f61', '#c3e36b'];

/** @param {number} place  of a force among an entity's */
export const forceColour = (place) => FORCE_COLOURS[place % FORCE_COLOURS.length];

/** @param {Fact[]} list */
const facts = (list) => h('dl.facts', {}, list.flatMap((fact) => [h('dt', {}, fact.Name), h('dd', {}, fact.Value)]));

/** @param {Reading[]} list */
const readings = (list) => facts(list.map(({Expression: Name, Value: columns}) => {
  const parts = columns.map((text) => (/^-?[\d.]+[.e]/.test(text) ? brief(Number(text)) : text.replace('+Inf', '∞')));
  return {Name, Value: parts.length > 1 ? `(${parts.join(', ')})` : parts[0]};
}));

/** @type {(key: string, ...rest: Child[]) => Element} */
const clause = (key, ...rest) => h('div.row', {}, h('span.key', {}, key), rest);

/** @param {Trigger} t */
function trigger(t) {
  const holds = t.Holds === null ? h('span.badge', {}, 'on event') : h(`span.badge.${t.Holds ? 'good' : ''}`, {}, String(t.Holds));
  return h('div.trigger', {},
    h('div.row', {}, h('b.name', {}, `→ ${t.To}`), t.Delay !== null && h('span.badge.warm', {}, `fires in ${t.Delay.toFixed(2)} s`)),
    t.After > 0 && clause('after', h('code', {}, `${t.Elapsed.toFixed(2)} of ${brief(t.After)} s`), bar(t.Elapsed / t.After, t.Elapsed >= t.After ? 'var(--good)' : '')),
    t.Events && clause('event', h('code', {}, t.Events.join(' or '))),
    t.When !== '' && clause('when', h('code', {}, t.When), holds),
    t.Terms && readings(t.Terms.filter((term) => term.Expression !== t.When)));
}

/** @param {Force[]} all */
function forces(all) {
  const total = all.reduce((sum, force) => sum + (force.Active ? force.Weight : 0), 0);
  return all.map((force, i) => h(`div.row.${force.Active ? '' : 'none'}`, {},
    dot(force.Active ? forceColour(i) : ''), h('span.name', {}, force.Name, h('span.dim', {}, ` × ${brief(force.Weight)}`)),
    force.Active ? [h('code', {}, `${length(vector(force.Acceleration)).toFixed(2)} m/s²`), bar(force.Weight / total, forceColour(i))] : 'idle'));
}

/** @type {(entry: Entry, rate: number) => Element} */
const entryRow = (entry, rate) => h('button.entry', {'data-do': 'jump', 'data-value': entry.Frame, title: `Go to tick ${entry.Tick}`},
  h('span.dim', {}, `${(entry.Tick / rate).toFixed(2)} s`),
  h('span', {}, entry.Kind === 'transitioned' ? `${entry.From} → ${entry.To}` : `${entry.Kind} (${entry.Group})`),
  entry.Cause !== '' && h('code', {}, entry.Cause));

/** @param {NonNullable<Inspection['Components']>} all */
function components(all) {
  const plain = all.filter(({Fields: [first]}) => !first.Name && first.Value.length < 48);
  return [
    facts(plain.map(({Name, Fields: [{Value}]}) => ({Name, Value}))),
    ...all.filter((one) => !plain.includes(one)).map((one) => h('details.component', {}, h('summary', {}, one.Name), facts(one.Fields))),
  ];
}

/** Returns as much of a machine as the track alone shows. @type {(message: Message, chosen: Inspection) => import('../protocol.js').Diagram} */
function observed(message, chosen) {
  const states = message.Groups?.find((group) => group.Name === chosen.Group)?.States ?? [];
  const seen = (chosen.History ?? []).filter((entry) => entry.Kind === 'transitioned' && entry.Group === chosen.Group);
  return {
    States: states.map(({Name}) => ({Name, Parent: '', Initial: false, Final: false})),
    Arrows: seen.map(({From, To, Cause}) => ({From, To, Label: Cause, Transition: -1})),
  };
}

/** The last that came with a whole world. It stands in, dimmed, while the past is being simulated. @type {Inspection | undefined} */
let lastWhole;

/** @type {(message: Message, chosen: Inspection, following: boolean) => Child[]} */
export function inspector(message, chosen, following) {
  if (chosen.Why) lastWhole = chosen;
  const whole = message.Pending && lastWhole?.ID === chosen.ID && lastWhole.Group === chosen.Group ? lastWhole : chosen;
  const {Variables: variables, Triggers: triggers, Forces: steering} = whole.Why ?? {};
  const past = (chosen.History ?? []).filter((entry) => entry.Frame <= message.Frame).reverse();
  /** @type {(title: string, content: Child | Child[], stale?: boolean) => Element} */
  const section = (title, content, stale = whole !== chosen) => h(`section.${stale ? 'stale' : ''}`, {}, content && [h('h2', {}, title), content].flat());
  return [
    h('section.who', {},
      h('span.name', {}, chosen.Group || 'Entity', h('span.dim', {}, ` #${chosen.ID}`)),
      message.Pending && h('span.badge.warm', {}, 'replaying…'),
      h('button', {'data-do': 'follow', 'aria-pressed': following, title: 'Keep it in view (F)'}, 'Follow'),
      h('button', {'data-do': 'deselect', 'aria-label': 'Close', title: 'Close (Esc)'}, '✕')),
    h('section.note', {}, chosen.Group ? message.TrackOnly && `Only the recorded track can be shown: ${message.TrackOnly}` : 'It is not in the world at this tick.'),
    section('State', chosen.State && machine(
      whole.Diagram ?? observed(message, chosen), chosen.State, triggers?.map((t) => t.Transition) ?? [], past[0]?.Kind === 'transitioned' ? past[0] : undefined), false),
    section('Waiting for', triggers?.map(trigger)),
    section('Steering', steering && forces(steering)),
    section('History', past.length > 0 ? past.slice(0, 12).map((entry) => entryRow(entry, message.TickRate)) : !chosen.Complete && 'Reading…', false),
    section('Variables', variables && readings(variables)),
    section('Readings', chosen.Facts && facts(chosen.Facts), false),
    section('Components', whole.Components && components(whole.Components)),
  ];
}
