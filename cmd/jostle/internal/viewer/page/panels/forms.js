// The controls whose values the page keeps, and tells the server of.

import {h, part, show} from '../dom.js';

/** @import {Connection, Message} from '../protocol.js' */

const checked = (/** @type {string} */ id) => [...part(id, HTMLElement).querySelectorAll('input')].filter((box) => box.checked).map((box) => box.value);
const input = (/** @type {string} */ id) => part(id, HTMLInputElement);

export class Forms {
  /** Groups that are not drawn. @type {Set<string>} */
  hidden = new Set();
  /** @type {number | undefined} */
  #chosen;

  /**
   * @param {Connection} server
   * @param {(text: string) => void} complain
   */
  constructor(server, complain) {
    this.server = server;
    this.complain = complain;
    this.hearers = part('hearers', HTMLSelectElement);
    this.speed = part('speed', HTMLSelectElement);
    this.speed.onchange = () => server.ask('speed', {Speed: Number(this.speed.value)});
    part('overlays', HTMLElement).onchange = () => server.ask('overlays', {Names: checked('overlays')});
    part('modes', HTMLElement).onchange = part('colour', HTMLElement).onchange = () => this.#colour();
    part('send', HTMLFormElement).addEventListener('submit', () => this.#send());
    document.addEventListener('submit', (event) => event.preventDefault());
  }

  /** Tells a new connection all that has been chosen. */
  restate() {
    this.#colour();
    this.server.ask('overlays', {Names: checked('overlays')});
    this.server.ask('hide', {Names: [...this.hidden]});
  }

  /** @param {string} group */
  toggle(group) {
    if (!this.hidden.delete(group)) this.hidden.add(group);
    this.server.ask('hide', {Names: [...this.hidden]});
  }

  #colour() {
    const [mode] = checked('modes');
    const range = [input('low').valueAsNumber || 0, input('high').valueAsNumber];
    part('colour', HTMLElement).hidden = mode !== 'expression';
    this.server.ask('colour', {Text: mode === 'expression' ? input('expression').value.trim() : mode, Range: range.every(Number.isFinite) ? range : null});
  }

  /** Sends an event that is written as in "hit damage=10". */
  #send() {
    const [name, ...words] = input('event').value.trim().replace(/\s*=\s*/g, '=').split(/\s+/);
    const values = words.map((word) => word.split('=')).map(([key, text]) => /** @type {const} */ ([key, text ? Number(text) : NaN]));
    const bad = values.find(([key, value]) => !key || !Number.isFinite(value));
    if (bad) return this.complain(`“${bad[0]}” needs a number, as in hit damage=10`);
    const to = this.hearers.value;
    return this.server.ask('send', {Text: name, With: Object.fromEntries(values), ID: to === '#' ? this.#chosen : null, Names: to && to !== '#' ? [to] : null});
  }

  /** @param {Message} message */
  update({Events: events, Groups: groups, Chosen: chosen, Speed: speed}) {
    this.#chosen = chosen?.ID;
    if (document.activeElement !== this.speed) this.speed.value = String(speed);
    show(part('events', HTMLElement), events?.map((value) => h('option', {value})));
    show(this.hearers,
      h('option', {value: ''}, 'to everyone'),
      groups?.filter((group) => group.States).map(({Name: value}) => h('option', {value}, `to ${value}`)),
      chosen && h('option', {value: '#'}, `to #${chosen.ID}`));
  }
}
