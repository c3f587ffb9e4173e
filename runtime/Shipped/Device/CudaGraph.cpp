//===- CudaGraph.cpp - Building a graph from launches ---------------------===//

#include "runtime/Shipped/Device/CudaGraph.h"

#include <algorithm>

using namespace autotune;
using namespace autotune::cuda;

/// A node comes after all that are at least this many places before it.
constexpr size_t kWindow = 4;

bool GraphBuilder::Node::conflictsWith(const Node &other) const {
  if (ranges.empty() || other.ranges.empty())
    return true;
  return std::ranges::any_of(ranges, [&](const Range &a) {
    return std::ranges::any_of(other.ranges, [&](const Range &b) {
      return (a.isWritten || b.isWritten) && a.begin < b.end && b.begin < a.end;
    });
  });
}

/// Leaves out the edges that others imply, and notes the node's ancestors.
std::vector<const GraphBuilder::Node *>
GraphBuilder::findPredecessors(Node &node) const {
  std::vector<const Node *> predecessors;
  for (size_t index = 0; index < recent.size(); ++index) {
    const Node &earlier = recent[index];
    if ((node.ancestors >> index & 1) == 0 &&
        (index + 1 >= kWindow || node.conflictsWith(earlier))) {
      predecessors.push_back(&earlier);
      node.ancestors |= (earlier.ancestors << 1 | 1) << index;
    }
  }
  return predecessors;
}

/// `add` takes the place for the handle, and the nodes that must have ended.
template <typename Add>
void GraphBuilder::addNode(Node node, bool startsEarly, Add add) {
  if (!graph || Device::hasFailed())
    return;
  std::vector<void *> ended, started;
  for (const Node *earlier : findPredecessors(node))
    (startsEarly && earlier->isKernel ? started : ended)
        .push_back(earlier->handle);
  add(&node.handle, ended);
  // A graph cannot copy between all sorts of memory.
  if (!node.handle)
    return abandon();
  Edge edge;
  for (void *earlier : started)
    getDriver().cuGraphAddDependencies_v2(graph, &earlier, &node.handle, &edge,
                                          1);
  recent.push_front(std::move(node));
  // Any older node is an ancestor of the one that is `kWindow` places back.
  if (recent.size() == 2 * kWindow)
    recent.pop_back();
}

void GraphBuilder::add(const KernelLaunch &kernel) {
  if (!graph)
    return;
  Node node{.isKernel = true};
  for (size_t index = 0; index < kernel.footprint.size(); ++index)
    if (int64_t bytes = kernel.footprint[index]; bytes != 0) {
      uintptr_t begin = *static_cast<uintptr_t *>(kernel.params[index]);
      node.ranges.push_back({begin, begin + std::abs(bytes), bytes < 0});
    }
  KernelNode params{kernel.function,    kernel.grid,   kernel.block,
                    kernel.sharedBytes, kernel.params, nullptr};
  addNode(std::move(node), kernel.startsEarly,
          [&](void **handle, std::span<void *> after) {
            getDriver().cuGraphAddKernelNode(handle, graph, after.data(),
                                             after.size(), &params);
          });
}

static void *getCurrentContext() {
  void *context = nullptr;
  getDriver().cuCtxGetCurrent(&context);
  return context;
}

void GraphBuilder::add(const CopyNode &copy) {
  addNode({}, /*startsEarly=*/false,
          [&](void **handle, std::span<void *> after) {
            getDriver().cuGraphAddMemcpyNode.ignoringErrors(
                handle, graph, after.data(), after.size(), &copy,
                getCurrentContext());
          });
}

void GraphBuilder::add(const FillNode &fill) {
  addNode({}, /*startsEarly=*/false,
          [&](void **handle, std::span<void *> after) {
            getDriver().cuGraphAddMemsetNode.ignoringErrors(
                handle, graph, after.data(), after.size(), &fill,
                getCurrentContext());
          });
}

void GraphBuilder::begin() { getDriver().cuGraphCreate(&graph, 0); }

void *GraphBuilder::finish() {
  void *runnable = nullptr;
  if (graph)
    getDriver().cuGraphInstantiateWithFlags(&runnable, graph, 0);
  abandon();
  return runnable;
}

void GraphBuilder::abandon() {
  if (graph)
    getDriver().cuGraphDestroy.ignoringErrors(graph);
  graph = nullptr;
  recent.clear();
}
