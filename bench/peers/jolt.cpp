// Usage: jolt TICKS cloth|solid|PILE.txt
// Steps the scene at 60 Hz on one thread, and prints the mean milliseconds a tick.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "jolt_soft.h"

using namespace JPH;

constexpr ObjectLayer kStatic = 0, kMoving = 1;

struct Layers : BroadPhaseLayerInterface {
  uint GetNumBroadPhaseLayers() const override { return 2; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
};

// Lines of the file: "wall CENTRE SIZE", "hull" with 16 points, "drop POSITION" of the last hull.
void addPile(BodyInterface& bodies, const char* path) {
  std::ifstream file(path);
  const auto vector = [&] {
    float x, y, z;
    file >> x >> y >> z;
    return Vec3(x, y, z);
  };
  const auto add = [&](const Shape* shape, Vec3 at, EMotionType motion, ObjectLayer layer) {
    BodyCreationSettings settings(shape, at, Quat::sIdentity(), motion, layer);
    settings.mFriction = 0.5f;
    bodies.CreateAndAddBody(settings, layer == kMoving ? EActivation::Activate : EActivation::DontActivate);
  };
  Ref<Shape> hull;
  for (std::string word; file >> word;) {
    if (word == "wall") {
      const Vec3 centre = vector();
      add(new BoxShape(vector() / 2), centre, EMotionType::Static, kStatic);
    } else if (word == "hull") {
      Array<Vec3> points;
      while (points.size() < 16) points.push_back(vector());
      hull = ConvexHullShapeSettings(points).Create().Get();
    } else {
      add(hull, vector(), EMotionType::Dynamic, kMoving);
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int ticks = atoi(argv[1]);

  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();
  TempAllocatorImpl scratch(256 << 20);
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  Layers layers;
  ObjectVsBroadPhaseLayerFilter everyLayer;
  ObjectLayerPairFilter everyPair;
  PhysicsSystem physics;
  physics.Init(4096, 0, 65536, 32768, layers, everyLayer, everyPair);

  BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
  const std::string scene = argv[2];
  if (scene == "cloth") addSoft(bodies, cloth(), kMoving);
  else if (scene == "solid") addSoft(bodies, tets(), kMoving);
  else addPile(bodies, argv[2]);
  physics.OptimizeBroadPhase();

  const auto start = std::chrono::steady_clock::now();
  for (int tick = 0; tick < ticks; tick++)
    if (physics.Update(1.f / 60, 1, &scratch, &jobs) != EPhysicsUpdateError::None) return 1;
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  printf("%f\n", spent.count() / ticks);
}
