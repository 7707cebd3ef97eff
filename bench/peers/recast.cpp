// Usage: recast LEVEL.obj. Reads the level and builds its navigation mesh at cells of 0.1 m, for
// our usual agent, and prints the milliseconds that took. It stops short of Detour's own copy.
#include <Recast.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto start = std::chrono::steady_clock::now();
  std::vector<float> vertices;
  std::vector<int> triangles;
  std::ifstream file(argv[1]);
  for (std::string line, word; std::getline(file, line);) {
    std::istringstream words(line);
    if (!(words >> word)) continue;
    if (word == "v") {
      for (float x; words >> x;) vertices.push_back(x);
    } else if (word == "f") {
      std::vector<int> face;
      while (words >> word) face.push_back(std::stoi(word) - 1);
      for (size_t i = 2; i < face.size(); i++) triangles.insert(triangles.end(), {face[0], face[i - 1], face[i]});
    }
  }
  const int points = vertices.size() / 3, faces = triangles.size() / 3;
  if (faces == 0) return 2;

  // In cells. The last three are the values of Recast's own demo.
  const float cell = 0.1f, slope = 45;
  const int height = 18, step = 4, radius = 2, leastRegion = 64, longestEdge = 120, sides = 6;
  float low[3], high[3];
  int width, depth;
  rcCalcBounds(vertices.data(), points, low, high);
  rcCalcGridSize(low, high, cell, &width, &depth);

  rcContext context(false);
  rcHeightfield* solid = rcAllocHeightfield();
  rcCompactHeightfield* open = rcAllocCompactHeightfield();
  rcContourSet* contours = rcAllocContourSet();
  rcPolyMesh* mesh = rcAllocPolyMesh();
  rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
  std::vector<unsigned char> areas(faces);
  rcMarkWalkableTriangles(&context, slope, vertices.data(), points, triangles.data(), faces, areas.data());
  if (!rcCreateHeightfield(&context, *solid, width, depth, low, high, cell, cell) ||
      !rcRasterizeTriangles(&context, vertices.data(), points, triangles.data(), areas.data(), faces, *solid, step))
    return 1;
  rcFilterLowHangingWalkableObstacles(&context, step, *solid);
  rcFilterLedgeSpans(&context, height, step, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  if (!rcBuildCompactHeightfield(&context, height, step, *solid, *open) || !rcErodeWalkableArea(&context, radius, *open) ||
      !rcBuildDistanceField(&context, *open) || !rcBuildRegions(&context, *open, 0, leastRegion, 400) ||
      !rcBuildContours(&context, *open, 1.3f, longestEdge, *contours) || !rcBuildPolyMesh(&context, *contours, sides, *mesh) ||
      !rcBuildPolyMeshDetail(&context, *mesh, *open, 6 * cell, cell, *detail) || mesh->npolys == 0)
    return 1;
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  printf("%f\n", spent.count());
}
