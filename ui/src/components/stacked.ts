/** Where the panes stack, a list shows first and nothing in it opens by itself. */
export const stacked = matchMedia('(width < 800px)');
