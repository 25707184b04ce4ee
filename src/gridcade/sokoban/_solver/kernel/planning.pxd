from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport box_of, end_of, node_of
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes
from gridcade.sokoban._solver.kernel.tree cimport Tree

cpdef dict basin_sink(Course course, int seed)
cpdef list stages(Tree tree, int node)
