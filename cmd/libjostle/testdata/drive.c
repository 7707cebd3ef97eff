/* drive SCENE RECORDING: tests the library as a game would use it, and prints two hashes for .ci/hosts. */
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jostle.h"

#define CHECK(holds) \
  if (!(holds)) fprintf(stderr, "%s:%d: %s\nthe last error: %s\n", __FILE__, __LINE__, #holds, jostle_error()), exit(1)
#define OK(call) CHECK((call) == JOSTLE_OK)
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(jostle_error(), words))
#define NEAR(a, b) CHECK(fabs((a) - (b)) < 1e-3)
#define SAME(a, b) CHECK(strcmp(a, b) == 0)

static const char *scene;

static jostle_world load(const char *name) {
  jostle_world w;
  OK(jostle_load(name, NULL, &w));
  return w;
}

static uint64_t run(jostle_world w, int ticks) {
  uint64_t hash;
  while (ticks-- > 0) OK(jostle_step(w));
  OK(jostle_hash(w, &hash));
  return hash;
}

static jostle_entity member(jostle_world w, const char *group, size_t index) {
  jostle_entity all[16];
  size_t n;
  OK(jostle_members(w, group, all, 16, &n));
  CHECK(index < n);
  return all[index];
}

static double number(jostle_world w, const char *expression, jostle_entity e) {
  double value;
  OK(jostle_read_numbers(w, expression, &e, 1, &value));
  return value;
}

/* drive.mjs gives the same commands. */
static uint64_t play(const char *recording) {
  jostle_world w = load(scene);
  jostle_entity first = member(w, "people", 0), second = member(w, "people", 1), found;
  OK(jostle_record(w, recording));
  REFUSED(jostle_record(w, recording), JOSTLE_FAILED, "already");

  jostle_value damage = jostle_number("damage", 30), wave = jostle_number("vars.wave", 2), thrown = jostle_vector("velocity", 0, -3, 0);
  jostle_value friend = {.name = "friend", .type = JOSTLE_ENTITY, .entity = second};
  jostle_value shut = {.name = "shapes.gate.enabled", .type = JOSTLE_BOOL};
  const float costs[] = {5, 5, INFINITY, 1};
  OK(jostle_send(w, "hit", &(jostle_audience){.group = "people", .within = 1}, &damage, 1));
  OK(jostle_spawn(w, "crates", &(jostle_vec3){-5, 0.55, 0}, &thrown, 1));
  OK(jostle_scatter(w, "people", 3, "pen"));
  OK(jostle_set(w, first, &friend));
  OK(jostle_configure(w, &wave, 0.1));
  OK(jostle_configure(w, &shut, 0));
  OK(jostle_set_costs(w, -1, -4, 2, costs, 4));
  run(w, 1);

  jostle_event events[16];
  size_t n, spawned = 0;
  OK(jostle_events(w, 0, events, 16, &n));
  for (size_t i = 0; i < n; i++) spawned += events[i].kind == JOSTLE_SPAWNED;
  CHECK(n == 6 && spawned == 4 && events[4].kind == JOSTLE_TRANSITIONED && events[4].entity == first);
  SAME(events[4].to, "hurt");
  SAME(events[4].cause, "event hit");
  OK(jostle_events(w, JOSTLE_ONLY(JOSTLE_STRUCK) | JOSTLE_ONLY(JOSTLE_BROKE), events, 16, &n));
  CHECK(n == 1 && events[0].impulse > 1000 && events[0].other.entity == 0 && events[0].normal.y > 0.99);
  SAME(events[0].group, "crates");
  CHECK(number(w, "health", first) == 70 && number(w, "health", second) == 100 && fabs(number(w, "wave", 0) - 4.0 / 3) < 1e-9);
  OK(jostle_read_entities(w, "friend", &first, 1, &found));
  CHECK(found == second);

  OK(jostle_despawn(w, second));
  uint64_t hash = run(w, 29);
  REFUSED(jostle_despawn(w, second), JOSTLE_NO_ENTITY, "not alive");
  REFUSED(jostle_poses(w, 1, (jostle_entity[]){first, second}, 2, (jostle_pose[2]){0}), JOSTLE_NO_ENTITY, "at index 1");
  OK(jostle_stop_recording(w));
  OK(jostle_close(w));
  return hash;
}

static void reads(void) {
  jostle_world w = load(scene);
  jostle_entity person = member(w, "people", 1), crate = member(w, "crates", 0);
  const char *names[32], *group, *state;
  jostle_vec3 vertices[32];
  jostle_triangle triangles[32];
  jostle_pose poses[32];
  size_t n;

  OK(jostle_groups(w, names, 32, &n));
  SAME(names[0], "people");
  OK(jostle_describe(w, person, &group, &state));
  SAME(state, "well");
  CHECK(number(w, "state == 'well'", person) == 1 && isnan(number(w, "health", crate)) && isnan(number(w, "health", 0)));
  OK(jostle_read_vectors(w, "position", &person, 1, vertices));
  NEAR(vertices[0].x, 3);

  OK(jostle_vertices(w, crate, vertices, 32, &n));
  CHECK(n == 8);
  NEAR(fabs(vertices[0].y), 0.5);
  OK(jostle_triangles(w, member(w, "sheet", 0), triangles, 32, &n));
  CHECK(n == 8);
  OK(jostle_triangles(w, 0, triangles, 32, &n));
  CHECK(n == 2 + 12);
  OK(jostle_bone_names(w, person, names, 32, &n));
  OK(jostle_bones(w, person, poses, 32, &n));
  SAME(names[0], "hips");
  CHECK(poses[0].at.y > 0.7 && poses[0].at.y < 1.2);

  jostle_hit hits[4];
  jostle_vec3 from = {1, 1, 0}, to = {9, 1, 0};
  OK(jostle_ray(w, &from, &to, NULL, hits, &n));
  CHECK(n == 1 && hits[0].thing.entity == person);
  NEAR(hits[0].distance, 1.8);
  OK(jostle_ray(w, &from, &to, &(jostle_filter){.ignore = person}, hits, &n));
  SAME(hits[0].thing.shape, "gate");
  OK(jostle_overlap(w, &from, 30, &(jostle_filter){.groups = (const char *[]){"crates"}, .group_count = 1, .no_scenery = 1}, hits, 4, &n));
  CHECK(n == 1 && hits[0].thing.entity == crate);

  int32_t ticks;
  double alpha;
  jostle_clock clock;
  OK(jostle_poses(w, 1, &crate, 1, poses));
  OK(jostle_pace(w, 0.05, &ticks, &alpha));
  run(w, ticks);
  OK(jostle_get_clock(w, &clock));
  CHECK(clock.tick == 1 && clock.tick_rate == 30);
  OK(jostle_poses(w, alpha, &crate, 1, poses));
  NEAR(poses[0].at.y, (0.6 + number(w, "y", crate)) / 2);
  OK(jostle_close(w));
}

static void rolls_back(void) {
  jostle_world w = load(scene), peer = load(scene);
  char commands[256];
  size_t size, n;
  run(w, 5);
  REFUSED(jostle_snapshot(w, NULL, 0, &size), JOSTLE_TOO_SMALL, "does not fit");
  char *saved = malloc(size);
  OK(jostle_snapshot(w, saved, size, &size));
  REFUSED(jostle_restore(peer, saved, size / 2), JOSTLE_FAILED, "snapshot");
  OK(jostle_restore(peer, saved, size));
  memset(saved, 0, size); /* the library has kept no pointer to it */
  free(saved);

  OK(jostle_send(w, "hit", NULL, NULL, 0));
  REFUSED(jostle_withdraw(w, commands, 1, &n), JOSTLE_TOO_SMALL, "does not fit");
  OK(jostle_withdraw(w, commands, sizeof commands, &n));
  OK(jostle_queue(w, commands, n));
  OK(jostle_queue(peer, commands, n));
  CHECK(run(w, 5) == run(peer, 5) && number(peer, "state == 'hurt'", member(peer, "people", 0)) == 1);
  OK(jostle_close(w));
  OK(jostle_close(peer));
}

static void refuses(void) {
  const char *text = "agents: {people: {spawn: {count: 1}, radius: 0.3}}", *set = "agents.people.spawn.count=4";
  jostle_file file = {"mine.yaml", text, strlen(text)};
  jostle_world w = 9;
  size_t n;
  REFUSED(jostle_load("seige", NULL, &w), JOSTLE_FAILED, "siege");
  CHECK(w == 0);
  REFUSED(jostle_load(NULL, NULL, &w), JOSTLE_NULL, "scene");
  REFUSED(jostle_load("siege", NULL, NULL), JOSTLE_NULL, "world");
  OK(jostle_load("mine.yaml", &(jostle_options){1, &set, 1, &file, 1}, &w));
  CHECK(number(w, "count(people)", 0) == 4);

  REFUSED(jostle_hash(w, NULL), JOSTLE_NULL, "hash");
  REFUSED(jostle_members(w, "people", NULL, 4, &n), JOSTLE_NULL, "entities");
  REFUSED(jostle_members(w, "peple", NULL, 0, &n), JOSTLE_FAILED, "people");
  REFUSED(jostle_restore(w, text, (size_t)-1), JOSTLE_FAILED, "items");
  REFUSED(jostle_configure(w, &(jostle_value){.name = "gravity"}, 0), JOSTLE_FAILED, "type");
  REFUSED(jostle_configure(w, &(jostle_value){.name = "vars.wave", .type = JOSTLE_NUMBER}, -1), JOSTLE_FAILED, "seconds");
  REFUSED(jostle_events(w, 1, NULL, 0, &(size_t){0}), JOSTLE_FAILED, "JOSTLE_ONLY");
  REFUSED(jostle_spawn(w, "people", &(jostle_vec3){NAN, 0, 0}, NULL, 0), JOSTLE_FAILED, "spawning");
  REFUSED(jostle_vertices(w, member(w, "people", 0), NULL, 0, &n), JOSTLE_FAILED, "no mesh");
  REFUSED(jostle_despawn(w, UINT64_MAX), JOSTLE_NO_ENTITY, "not alive");

  char *name = calloc(20000, 1);
  REFUSED(jostle_members(w, memset(name, 'x', 19999), NULL, 0, &n), JOSTLE_FAILED, "x...");
  free(name);

  OK(jostle_close(w));
  jostle_world next = load(scene);
  REFUSED(jostle_step(w), JOSTLE_NO_WORLD, "handle");
  REFUSED(jostle_close(w), JOSTLE_NO_WORLD, "handle");
  REFUSED(jostle_step(0), JOSTLE_NO_WORLD, "handle");
  OK(jostle_close(next));
}

static void *step_ten(void *w) {
  SAME(jostle_error(), ""); /* the main thread has had some */
  run(*(jostle_world *)w, 10);
  return NULL;
}

static void takes_turns(void) {
  jostle_world shared = load(scene), alone = load(scene);
  pthread_t threads[3];
  for (int i = 0; i < 3; i++) CHECK(pthread_create(&threads[i], NULL, step_ten, &shared) == 0);
  uint64_t hash = run(alone, 30);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
  CHECK(run(shared, 0) == hash);
  OK(jostle_close(shared));
  OK(jostle_close(alone));
}

int main(int argc, char **argv) {
  CHECK(argc == 3 && jostle_abi() == JOSTLE_ABI);
  scene = argv[1];
  reads();
  rolls_back();
  refuses();
  takes_turns();
  jostle_world siege = load("siege");
  printf("%016" PRIx64 " %016" PRIx64 "\n", run(siege, 45), play(argv[2]));
  OK(jostle_close(siege));
  return 0;
}
