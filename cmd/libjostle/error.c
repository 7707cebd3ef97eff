#include <string.h>

#include "bridge.h"

/* A call from C stays on its caller's thread, even while it runs Go. */
static _Thread_local char message[8192];

const char *jostle_error(void) { return message; }

void jostle_keep_error(const char *text, size_t length) {
  static const char cut[] = "...";
  const char *ending = "";
  if (length >= sizeof message) {
    for (length = sizeof message - sizeof cut; length > 0 && (text[length] & 0xc0) == 0x80;) length--; /* whole characters */
    ending = cut;
  }
  memcpy(message, text, length);
  strcpy(message + length, ending);
}
