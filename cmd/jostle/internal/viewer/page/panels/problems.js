import {h} from '../dom.js';

/** @import {Message, Problem} from '../protocol.js' */

const CONTEXT = 60; // characters of a long line to show on each side

/** Returns a problem's place and cause, and its line with that place marked. @param {Problem} problem */
function describe({Pos: {File: file, Line: line, Column: column}, Message: message, Source: source}) {
  const place = [file, line, column].filter(Boolean).join(':');
  const characters = [...source];
  const at = Math.max(column - 1, 0);
  const [word] = characters.slice(at).join('').match(/^\w+|^.?/u) ?? [''];
  const after = at + [...word].length;
  return h('div', {},
    h('p', {}, place && h('code.dim', {}, `${place}\n`), message),
    source && h('pre', {},
      h('span.dim', {}, `${line} │ `), characters.slice(Math.max(at - CONTEXT, 0), at).join(''),
      h('mark', {}, word), characters.slice(after, after + CONTEXT).join('')));
}

/** @param {Message} message */
export function problemBoxes({Problems: errors, Warnings: warnings, Halted: halted, Live: live}) {
  const outcome = halted ? 'The run has stopped' : 'The last good version runs on';
  return [
    errors && h('div.problems.bad', {}, h('h2', {}, live ? outcome : 'The recording cannot be read'), errors.map(describe)),
    warnings && h('details.problems.warm', {},
      h('summary', {}, warnings.length === 1 ? '1 warning' : `${warnings.length} warnings`), warnings.map(describe)),
  ];
}

/** @param {string} text */
export const failureBox = (text) => h('div.problems.bad', {}, h('p', {}, text));
