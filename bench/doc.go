// Package bench measures whole ticks, beside other libraries where one does the same work.
// "make bench" runs it, and writes the results into the manual. With -short it only tries its scenes, at tiny sizes.
package bench
