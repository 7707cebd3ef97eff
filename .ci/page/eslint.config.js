import js from '@eslint/js';
import globals from 'globals';

// Names from users' files must never be read as markup.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'].map((property) => ({property, message: 'Use dom.js.'}));

export default [
  {ignores: ['**/node_modules/', 'build/']},
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {eqeqeq: 'error', 'no-eval': 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-restricted-properties': ['error', ...markup]},
  },
];
