/* The sidebar's page for the tree. */
#include "views/controls.h"

GtkWidget *clv_tree_page_new(ClvWorkspace *workspace)
{
    return clv_tree_list_new(workspace);
}
