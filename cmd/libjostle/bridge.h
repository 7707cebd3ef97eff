/* What the Go side needs beside the public header. */
#include <stdlib.h>

#include "jostle.h"

/* cgo has no const. With these, the compiler holds each exported function to its declaration. */
typedef const char const_char;
typedef const void const_void;
typedef const float const_float;
typedef const jostle_audience const_audience;
typedef const jostle_entity const_entity;
typedef const jostle_filter const_filter;
typedef const jostle_options const_options;
typedef const jostle_value const_value;
typedef const jostle_vec3 const_vec3;

void jostle_keep_error(const char *text, size_t length);
