//===- CudaGraph.h - Building a graph from launches -------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDAGRAPH_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDAGRAPH_H

#include "runtime/Shipped/Device/CudaDriver.h"

#include <deque>

namespace autotune::cuda {

/// A graph that is built node by node. Capturing a stream would be simpler, but
/// makes any other thread's `cudaDeviceSynchronize` fail while it lasts.
///
/// A kernel comes after those whose footprints conflict with its own, so others
/// run on parallel branches.
class GraphBuilder {
public:
  void begin();
  /// These do nothing unless a graph has been begun.
  void add(const KernelLaunch &kernel);
  void add(const CopyNode &copy);
  void add(const FillNode &fill);
  /// Returns the graph, ready to launch, or null if it was abandoned.
  void *finish();
  void abandon();

private:
  struct Range {
    uintptr_t begin, end;
    bool isWritten;
  };
  struct Node {
    bool conflictsWith(const Node &other) const;

    /// Empty for a node that may touch anything.
    std::vector<Range> ranges;
    bool isKernel = false;
    void *handle = nullptr;
    /// Bit `i` says that it comes after the node `i + 1` places before it.
    uint32_t ancestors = 0;
  };

  std::vector<const Node *> findPredecessors(Node &node) const;
  template <typename Add>
  void addNode(Node node, bool startsEarly, Add add);

  void *graph = nullptr;
  /// The last few nodes, the latest first.
  std::deque<Node> recent;
};

} // namespace autotune::cuda

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDAGRAPH_H
