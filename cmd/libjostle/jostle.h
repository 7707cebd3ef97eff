/* Jostle: crowds, destruction and cloth in one world, exact to the bit on any machine.
 *
 *     jostle_world world;
 *     if (jostle_load("siege", NULL, &world)) puts(jostle_error());
 *     jostle_step(world);
 *     jostle_close(world);
 *
 * Errors   A function returns JOSTLE_OK, which is 0, or else a status that jostle_error explains.
 * Lists    A list is written to your array, which holds `capacity` items, and `*count` is set to its length.
 *          If it does not fit, only `*count` is written, and the status is JOSTLE_TOO_SMALL.
 * Pointers None is kept after a call. NULL is refused, except for an array of no items and where it says so.
 * Text     It is UTF-8 and ends with a 0. What a world gives out is good until it next steps, is restored or is closed.
 * Threads  Any thread may call anything. Calls on one world take turns, and other worlds run meanwhile.
 * Units    Metres, kilograms and seconds. The axes are right-handed, with Y up, and an agent faces its own +Z.
 *
 * No struct has a union, a bit field or a packing of its own, so each maps directly to C#, Rust and the like.
 * The library cannot be unloaded, and the child of a fork cannot use it.
 */
#ifndef JOSTLE_H
#define JOSTLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It changes when a declaration does, other than by being added. */
#define JOSTLE_ABI 1

/* The library's JOSTLE_ABI. */
int32_t jostle_abi(void);

/* ---- Errors ---- */

typedef int32_t jostle_status;
enum {
  JOSTLE_OK,
  JOSTLE_FAILED,    /* a scene, name, value or file is wrong */
  JOSTLE_NULL,      /* a pointer is NULL */
  JOSTLE_NO_WORLD,  /* the world was closed, or never opened */
  JOSTLE_NO_ENTITY, /* the entity is gone, or never was */
  JOSTLE_TOO_SMALL, /* the list does not fit */
  JOSTLE_INTERNAL   /* a bug in Jostle. That world can now only be closed */
};

/* Why this thread's last call that failed did so. It is never NULL, and is good until another fails. */
const char *jostle_error(void);

/* ---- Types ---- */

/* Handles. Neither is ever 0, and one that has gone stale is refused. A restore winds entities back. */
typedef uint64_t jostle_world;
typedef uint64_t jostle_entity;

typedef struct { double x, y, z; } jostle_vec3;
typedef struct { double x, y, z, w; } jostle_quat;
typedef struct { jostle_vec3 at; jostle_quat turn; } jostle_pose;
typedef struct { int32_t a, b, c; } jostle_triangle; /* counter-clockwise from the front */

/* ---- Worlds ---- */

typedef struct {
  const char *name; /* with slashes, as in "levels/yard.yaml" */
  const void *data;
  size_t size;
} jostle_file;

/* All zeros are the defaults. */
typedef struct {
  int32_t threads;          /* 0 is one for each core. It never changes a result */
  const char *const *set;   /* overrides of the scene, as in "agents.people.spawn.count=500" */
  size_t set_count;
  const jostle_file *files; /* if there are any, the scene and all that it names are read from them, and not from disk */
  size_t file_count;
} jostle_options;

/* Loads a scene file, or else the built-in scene of that name. `options` may be NULL. On failure `*world` is 0. */
jostle_status jostle_load(const char *scene, const jostle_options *options, jostle_world *world);

/* Ends a world, its threads and its recording. The handle is stale afterwards, whatever the status. */
jostle_status jostle_close(jostle_world world);

/* Lists what is likely a slip in the scene's files. */
jostle_status jostle_warnings(jostle_world world, const char **warnings, size_t capacity, size_t *count);

/* Runs one tick. If the scene goes wrong, as by a NaN, it fails until the world is restored. */
jostle_status jostle_step(jostle_world world);

/* Adds a frame's time, of which at most 0.25 s counts. Then step `*ticks` times, and draw the poses at `*alpha`. */
jostle_status jostle_pace(jostle_world world, double seconds, int32_t *ticks, double *alpha);

typedef struct {
  int64_t tick;     /* how many have run */
  int64_t duration; /* the scene's, in ticks. A world steps for ever */
  double tick_rate; /* ticks a second */
} jostle_clock;

jostle_status jostle_get_clock(jostle_world world, jostle_clock *clock);

/* A checksum of all that affects later ticks: the same on any machine, and from Go and WebAssembly. */
jostle_status jostle_hash(jostle_world world, uint64_t *hash);

/* ---- Commands. Each is checked at once, and obeyed as the next tick begins ---- */

enum { JOSTLE_NUMBER = 1, JOSTLE_BOOL, JOSTLE_VECTOR, JOSTLE_ROTATION, JOSTLE_ENTITY, JOSTLE_TEXT };

/* A value and its name. The type says which field is read. */
typedef struct {
  const char *name;
  int32_t type;
  jostle_quat numbers; /* x is a number, or a bool if it is not 0; x, y and z are a vector */
  jostle_entity entity;
  const char *text;    /* the name of a shape, group or state */
} jostle_value;

static inline jostle_value jostle_number(const char *name, double number) {
  jostle_value value = {name, JOSTLE_NUMBER, {number, 0, 0, 0}, 0, NULL};
  return value;
}

static inline jostle_value jostle_vector(const char *name, double x, double y, double z) {
  jostle_value value = {name, JOSTLE_VECTOR, {x, y, z, 0}, 0, NULL};
  return value;
}

/* Who hears an event. Each field that is not zero narrows it. */
typedef struct {
  jostle_entity entity;
  const char *group;
  double within; /* a distance from `at` */
  jostle_vec3 at;
} jostle_audience;

/* Sends an event, to everyone if `to` is NULL. Hearers read a number, bool, vector or entity as event.NAME. */
jostle_status jostle_send(jostle_world world, const char *event, const jostle_audience *to, const jostle_value *with, size_t count);

/* Makes one member of a group, with first values as for jostle_set. Its JOSTLE_SPAWNED event has its handle. */
jostle_status jostle_spawn(jostle_world world, const char *group, const jostle_vec3 *at, const jostle_value *with, size_t count);

/* Spreads new members without overlap inside the shape of a name, or for NULL over all the terrain. */
jostle_status jostle_scatter(jostle_world world, const char *group, int32_t count, const char *in);

jostle_status jostle_despawn(jostle_world world, jostle_entity entity);

/* Sets a variable, a setting such as "preferred_speed", or "position", "velocity", "orientation" or "spin" (degrees a second). */
jostle_status jostle_set(jostle_world world, jostle_entity entity, const jostle_value *value);

/* Changes what a timeline could. The value's name is a path, such as "shapes.gate.enabled" or "vars.wave".
 * A number or a vector may change gradually, over so many `seconds`; 0 is at once. */
jostle_status jostle_configure(jostle_world world, const jostle_value *value, double seconds);

/* Sets navigation's costs for whole rows of `columns` cells, from cell (x, y). A cost is from 0.01 to 1e6, or infinity. */
jostle_status jostle_set_costs(jostle_world world, int32_t x, int32_t y, int32_t columns, const float *costs, size_t count);

/* Takes back the queued commands as bytes, if they fit. Peers stay equal if each queues everyone's, in one order. */
jostle_status jostle_withdraw(jostle_world world, void *bytes, size_t capacity, size_t *count);
jostle_status jostle_queue(jostle_world world, const void *bytes, size_t count);

/* ---- What happened in the last tick, in a fixed order ---- */

enum {
  JOSTLE_SPAWNED = 1,
  JOSTLE_DESPAWNED,
  JOSTLE_JOINED,       /* it moved to another group, with the same handle */
  JOSTLE_TRANSITIONED, /* it took a transition of its behaviour */
  JOSTLE_RESTORED,     /* the world was taken to a snapshot, so read it all again */
  JOSTLE_BROKE,        /* a constraint element gave way */
  JOSTLE_RELOADED,     /* a behaviour was swapped */
  JOSTLE_ACTIVATED,    /* a fragment broke away from its chunk */
  JOSTLE_REFUSED,      /* a command could not be obeyed when it was due */
  JOSTLE_STRUCK        /* it met another, or the scenery, with a blow. A collapse has thousands */
};

#define JOSTLE_ONLY(kind) (UINT32_C(1) << (kind))

/* An entity; or, if that is 0, a shape of the scenery, whose name may be "". */
typedef struct { jostle_entity entity; const char *shape; } jostle_thing;

/* Text that does not apply is "". */
typedef struct {
  int32_t kind;
  jostle_entity entity;
  uint64_t id; /* the entity's serial number, as in outputs and recordings */
  jostle_vec3 at;
  const char *group;
  const char *from, *to; /* states */
  const char *cause;     /* a transition's trigger, or why a command was refused */
  jostle_thing other;    /* what it struck, at `at` */
  jostle_vec3 normal;    /* the way that it was pushed */
  double impulse;        /* in newton seconds */
} jostle_event;

/* Lists all for `kinds` of 0, or else some, as for JOSTLE_ONLY(JOSTLE_SPAWNED) | JOSTLE_ONLY(JOSTLE_DESPAWNED).
 * The rest cost nothing. Later releases may add kinds. */
jostle_status jostle_events(jostle_world world, uint32_t kinds, jostle_event *events, size_t capacity, size_t *count);

/* ---- Reading. Where there are `count` entities, your array takes as many results ---- */

jostle_status jostle_groups(jostle_world world, const char **names, size_t capacity, size_t *count);

/* Lists a group's members. Their order may change from tick to tick. */
jostle_status jostle_members(jostle_world world, const char *group, jostle_entity *entities, size_t capacity, size_t *count);

/* Gives an entity's group, and its innermost state or "". */
jostle_status jostle_describe(jostle_world world, jostle_entity entity, const char **group, const char **state);

/* Gives poses between the start of the last tick, at an alpha of 0, and now, at 1. Mixing begins a tick after the first call. */
jostle_status jostle_poses(jostle_world world, double alpha, const jostle_entity *entities, size_t count, jostle_pose *poses);

/* Read an expression, such as "health", "state == 'flee'" or "nearest(zombies)". A truth is 1 or 0. Entity 0 is
 * the scene, for its variables and the likes of "count(people)". What does not apply is NaN, or entity 0. */
jostle_status jostle_read_numbers(jostle_world world, const char *expression, const jostle_entity *entities, size_t count, double *values);
jostle_status jostle_read_vectors(jostle_world world, const char *expression, const jostle_entity *entities, size_t count, jostle_vec3 *values);
jostle_status jostle_read_entities(jostle_world world, const char *expression, const jostle_entity *entities, size_t count, jostle_entity *values);

/* Give a mesh. A body's or a fragment's is in the frame of its pose, and never changes. These are in the
 * world's frame: that of sand, that of the soft thing which a particle is in, and for entity 0 all the
 * scenery. A soft thing's triangles change only when it tears. */
jostle_status jostle_vertices(jostle_world world, jostle_entity entity, jostle_vec3 *vertices, size_t capacity, size_t *count);
jostle_status jostle_triangles(jostle_world world, jostle_entity entity, jostle_triangle *triangles, size_t capacity, size_t *count);

/* Give an agent's bones at this tick, walking or as a ragdoll, each in the frame of the agent's pose. */
jostle_status jostle_bones(jostle_world world, jostle_entity agent, jostle_pose *bones, size_t capacity, size_t *count);
jostle_status jostle_bone_names(jostle_world world, jostle_entity agent, const char **names, size_t capacity, size_t *count);

/* ---- Queries ---- */

/* What a query may find. All zeros, or a NULL filter, is everything. */
typedef struct {
  const char *const *groups; /* unless it is NULL, only the members of these */
  size_t group_count;
  jostle_entity ignore;
  int32_t no_scenery;
} jostle_filter;

typedef struct {
  jostle_thing thing;
  jostle_vec3 at, normal; /* out of its surface */
  double distance;        /* from the ray's start, or the sphere's centre: negative if that centre is inside */
} jostle_hit;

/* Finds the first thing between two points. `*count` is 1, or 0 if the way is clear. */
jostle_status jostle_ray(jostle_world world, const jostle_vec3 *from, const jostle_vec3 *to, const jostle_filter *filter, jostle_hit *hit, size_t *count);

/* Lists the nearest place of each thing that reaches into a sphere. */
jostle_status jostle_overlap(jostle_world world, const jostle_vec3 *centre, double radius, const jostle_filter *filter, jostle_hit *hits, size_t capacity, size_t *count);

/* ---- Snapshots and recordings ---- */

/* Gives the world's state as bytes. Their number changes as it runs. */
jostle_status jostle_snapshot(jostle_world world, void *bytes, size_t capacity, size_t *count);

/* Takes a world to a snapshot of any with the same files and overrides, and drops its queued commands. */
jostle_status jostle_restore(jostle_world world, const void *bytes, size_t count);

/* Records from this tick on, commands and restores too, to a .jrec file that `jostle replay` reads. It replaces that file. */
jostle_status jostle_record(jostle_world world, const char *path);
jostle_status jostle_stop_recording(jostle_world world);

#ifdef __cplusplus
}
#endif
#endif
