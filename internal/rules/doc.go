// Package rules has only tests. They hold the whole module to its layers, and to arithmetic that is the same on every machine.
package rules
