# A right solution that reads `n` and then the rows. H and V hold the fewest moves to the
# horizontal and the vertical snake whose tail is at each cell.
function min(a, b) { return a < b ? a : b }
function slide(T, r, c) { return 1 + min(r ? T[r - 1, c] : 1e6, c ? T[r, c - 1] : 1e6) }
NR == 1 { n = $1 }
NR > 1 { for (c = 0; c < n; c++) free[NR - 2, c] = !$(c + 1) }
END {
  for (r = 0; r < n; r++) for (c = 0; c < n; c++) {
    h = r + c == 0 ? 0 : free[r, c] && free[r, c + 1] ? slide(H, r, c) : 1e6
    v = free[r, c] && free[r + 1, c] ? slide(V, r, c) : 1e6
    room = free[r, c + 1] && free[r + 1, c] && free[r + 1, c + 1]
    H[r, c] = room ? min(h, v + 1) : h
    V[r, c] = room ? min(v, h + 1) : v
  }
  print (H[n - 1, n - 2] < 1e6 ? H[n - 1, n - 2] : -1)
}
