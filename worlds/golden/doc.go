// Package golden tests every target against one table of hashes. It imports little, since it is compiled for each.
package golden
