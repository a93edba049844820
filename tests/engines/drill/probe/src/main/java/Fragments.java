import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.drill.exec.physical.base.PhysicalOperator;
import org.apache.drill.exec.physical.config.HashAggregate;
import org.apache.drill.exec.planner.fragment.Wrapper;
import org.apache.drill.exec.work.QueryWorkUnit;
import org.apache.drill.exec.work.QueryWorkUnit.MinorFragmentDefn;

/** Writes down the widths and operator limits that the Foreman gave a query's fragments. */
final class Fragments {
  private Fragments() { }

  static void describe(QueryWorkUnit work, ObjectNode out) {
    List<MinorFragmentDefn> minors = new ArrayList<>(work.getMinorFragmentDefns());
    minors.add(work.getRootFragmentDefn());
    Map<Integer, MinorFragmentDefn> majors = new TreeMap<>();
    Map<String, Integer> perNode = new HashMap<>();
    for (MinorFragmentDefn minor : minors) {
      majors.putIfAbsent(minor.fragment().getHandle().getMajorFragmentId(), minor);
      long buffered = operators(minor.root()).stream().filter(op -> op.isBufferedOperator(null)).count();
      perNode.merge(minor.fragment().getAssignment().getAddress(), (int) buffered, Integer::sum);
    }
    out.put("buffered_instances_on_busiest_node", Collections.max(perNode.values()));
    Map<Integer, Wrapper> wrappers = new HashMap<>();
    collect(work.getRootWrapper(), wrappers);
    ArrayNode fragments = out.putArray("fragments");
    majors.forEach((id, minor) -> describe(fragments.addObject().put("id", id), minor, wrappers.get(id)));
  }

  private static void describe(ObjectNode fragment, MinorFragmentDefn minor, Wrapper wrapper) {
    if (wrapper != null) {
      fragment.put("width", wrapper.getWidth());
      fragment.put("max_rows", wrapper.getStats().getMaxCost());
      fragment.put("min_width", wrapper.getStats().getParallelizationInfo().getMinWidth());
      fragment.put("max_width", wrapper.getStats().getParallelizationInfo().getMaxWidth());
    }
    PhysicalOperator sends = wrapper == null ? null : wrapper.getNode().getSendingExchange();
    fragment.put("output", (sends == null ? minor.root() : sends).getClass().getSimpleName());
    ArrayNode listed = fragment.putArray("operators");
    for (PhysicalOperator op : operators(minor.root())) {
      String type = op.getClass().getSimpleName();
      if (op.isBufferedOperator(null)) {
        ObjectNode entry = listed.addObject().put("type", type).put("limit_bytes", op.getMaxAllocation());
        if (op instanceof HashAggregate aggregate) {
          entry.put("phase", aggregate.getAggPhase().name());
        }
      } else if (type.matches(".*(Join|Aggregate|TopN|Window|Producer).*")) {
        listed.addObject().put("type", type).put("limit_bytes", op.getMaxAllocation());
      }
    }
  }

  private static void collect(Wrapper wrapper, Map<Integer, Wrapper> found) {
    found.put(wrapper.getMajorFragmentId(), wrapper);
    wrapper.getFragmentDependencies().forEach(child -> collect(child, found));
  }

  private static List<PhysicalOperator> operators(PhysicalOperator root) {
    List<PhysicalOperator> all = new ArrayList<>(List.of(root));
    root.forEach(child -> all.addAll(operators(child)));
    return all;
  }
}
