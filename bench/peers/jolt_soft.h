// The soft bodies of jolt.cpp, which match those of bench/soft_test.go.
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

using namespace JPH;
using Soft = SoftBodySharedSettings;
using Edge = std::pair<int, int>;

// A 1 m, 0.2 kg sheet of 128 x 128 points hung by two corners: rigid edges, distance bends, and
// long-range attachments, without which it stretches 13%.
Ref<Soft> cloth() {
  const int n = 128;
  Ref<Soft> soft = new Soft;
  for (int i = 0; i < n * n; i++) {
    const bool pinned = i == 0 || i == n - 1;
    const Float3 at(i % n / float(n - 1), 0, i / n / float(n - 1));
    soft->mVertices.emplace_back(at, Float3(0, 0, 0), pinned ? 0 : n * n / 0.2f);
    if (!pinned) soft->mLRAConstraints.emplace_back(i % n < n / 2 ? 0 : n - 1, i, 0);
  }
  std::map<Edge, std::vector<int>> opposite;
  for (int a = 0; a < n * (n - 1); a++) {
    if (a % n == n - 1) continue;
    for (const auto& t : {std::array{a, a + n, a + n + 1}, std::array{a, a + n + 1, a + 1}}) {
      soft->AddFace(Soft::Face(t[0], t[1], t[2]));
      for (int k = 0; k < 3; k++) opposite[std::minmax(t[k], t[(k + 1) % 3])].push_back(t[(k + 2) % 3]);
    }
  }
  for (const auto& [edge, tips] : opposite) {
    soft->mEdgeConstraints.emplace_back(edge.first, edge.second, 0);
    if (tips.size() == 2) soft->mEdgeConstraints.emplace_back(tips[0], tips[1], 1);
  }
  return soft;
}

// A 1 m cube of 20,250 tetrahedra clamped at one face, with edge and volume constraints.
Ref<Soft> tets() {
  const int n = 16;
  Ref<Soft> soft = new Soft;
  for (int i = 0; i < n * n * n; i++) {
    const Float3 at(i % n / float(n - 1), i / n % n / float(n - 1), i / n / n / float(n - 1));
    soft->mVertices.emplace_back(at, Float3(0, 0, 0), i % n ? n * n * n / 1000.f : 0);
  }
  std::set<Edge> edges;
  for (int a = 0; a < n * n * (n - 1); a++) {
    if (a % n == n - 1 || a / n % n == n - 1) continue;
    int axes[] = {1, n, n * n};
    do {
      const int t[] = {a, a + axes[0], a + axes[0] + axes[1], a + 1 + n + n * n};
      soft->mVolumeConstraints.emplace_back(t[0], t[1], t[2], t[3], 0);
      for (int p = 0; p < 4; p++)
        for (int q = 0; q < p; q++)
          if (t[p] % n || t[q] % n) edges.insert(std::minmax(t[p], t[q]));
    } while (std::next_permutation(axes, axes + 3));
  }
  for (const Edge& edge : edges) soft->mEdgeConstraints.emplace_back(edge.first, edge.second, 1e-4f);
  return soft;
}

void addSoft(BodyInterface& bodies, Ref<Soft> soft, ObjectLayer layer) {
  soft->CalculateEdgeLengths();
  soft->CalculateVolumeConstraintVolumes();
  soft->CalculateLRALengths();
  soft->Optimize();
  SoftBodyCreationSettings settings(soft, RVec3::sZero(), Quat::sIdentity(), layer);
  settings.mNumIterations = 10;
  settings.mAllowSleeping = false;
  settings.mUpdatePosition = false;
  bodies.CreateAndAddSoftBody(settings, EActivation::Activate);
}
