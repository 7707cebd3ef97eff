// Package bench measures whole ticks, beside other libraries where one does the same work. Run it with "make bench".
package bench
