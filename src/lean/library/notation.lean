/-- The integers from `first` to `last`, both included. -/
def range (first last : Int) : List Int :=
  (List.range (last + 1 - first).toNat).map fun (step : Nat) => first + step
theorem mem_range {first last n : Int} : n ∈ range first last ↔ first ≤ n ∧ n ≤ last := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(n - first).toNat, by omega⟩⟩
instance (first last n : Int) : Decidable (n ∈ range first last) := decidable_of_iff _ mem_range.symm

abbrev Pairs := List (Int × Int)
instance (list : Pairs) (P : Int → Int → Prop) [∀ a b, Decidable (P a b)] :
    Decidable (∀ a b, (a, b) ∈ list → P a b) :=
  decidable_of_iff (∀ pair ∈ list, P pair.1 pair.2) Prod.forall

/-- Each row number with each column number, row by row. -/
def grid (rows columns : List Int) : Pairs :=
  rows.flatMap fun r => columns.map fun c => (r, c)

/-- The edges whose ends are both there, each once. -/
def edgesAmong (cells : List Int) (edges : Pairs) : Pairs :=
  (edges.filter fun (i, j) => i ∈ cells ∧ j ∈ cells).eraseDupsBy fun a b => a = b ∨ a = b.swap

/-- The sum of `term x` over the list. -/
def sum {α : Type} (list : List α) (term : α → Int) : Int := (list.map term).sum

def abs (n : Int) : Int := max n (-n)

def gcd (list : List Int) : Int := list.foldl (fun a b => Int.gcd a b) 0

def least (list : List Int) : Int := list.foldl min (list.headD 0)

def greatest (list : List Int) : Int := list.foldl max (list.headD 0)

/-- Binary addition without carries, in two's complement. -/
def xor : Int → Int → Int
  | .ofNat a, .ofNat b | .negSucc a, .negSucc b => .ofNat (a ^^^ b)
  | .ofNat a, .negSucc b | .negSucc a, .ofNat b => .negSucc (a ^^^ b)

/-- No number from 2 to beyond the square root of `n` is a smaller divisor. -/
abbrev IsPrime (n : Int) : Prop :=
  2 ≤ n ∧ ∀ d ∈ range 2 (2 ^ (n.toNat.log2 / 2 + 1)), d < n → n % d ≠ 0

/-- `n` is the `k`-th power of an integer. The rest of this paragraph only lets Lean decide it. -/
def IsPower (n k : Int) : Prop := ∃ root : Int, root ^ k.toNat = n
def IsPower.root (n k : Nat) : (bits known : Nat) → Nat
  | 0, known => known
  | bit + 1, known => if (known + 2 ^ bit) ^ k ≤ n then root n k bit (known + 2 ^ bit) else root n k bit known
theorem IsPower.root_finds {x k : Nat} (positive : k ≠ 0) (bits) :
    ∀ known, known ≤ x → x < known + 2 ^ bits → root (x ^ k) k bits known = x := by
  induction bits <;> simp only [root, Nat.pow_le_pow_iff_left positive] <;> grind
instance (n k : Int) : Decidable (IsPower n k) :=
  let root : Int := IsPower.root n.natAbs k.toNat (n.natAbs.log2 + 1) 0
  decidable_of_iff (root ^ k.toNat = n ∨ (-root) ^ k.toNat = n) <| by
    refine ⟨fun found => found.elim (⟨_, ·⟩) (⟨_, ·⟩), fun ⟨x, power⟩ => ?_⟩
    by_cases zero : k.toNat = 0
    · simp_all [-Int.toNat_eq_zero]
    have size : n.natAbs = x.natAbs ^ k.toNat := by rw [← power, Int.natAbs_pow]
    have small := Nat.lt_of_le_of_lt (size ▸ Nat.le_self_pow zero x.natAbs) Nat.lt_log2_self
    have := size ▸ IsPower.root_finds zero (n.natAbs.log2 + 1) 0 x.natAbs.zero_le (by simpa using small)
    obtain same | same : root = x ∨ -root = x := by simp only [root, size] at *; omega
    all_goals simp [same, power]

abbrev Picture := List (List Int)

/-- Every entry as (row, column, value), in reading order, with the top left one at (`top`, `left`). -/
def Picture.entries (picture : Picture) (top left : Int) : List (Int × Int × Int) :=
  picture.zipIdx.flatMap fun (row, down) => row.zipIdx.map fun (n, right) => (top + down, left + right, n)

/-- The row and the column of each entry other than 0, counted from 1. -/
def Picture.marked (picture : Picture) : Pairs :=
  (picture.entries 1 1).filterMap fun (r, c, n) => if n = 0 then none else some (r, c)

/-- The left-right mirror image, if `wanted`. -/
def Picture.mirrored (picture : Picture) (wanted : Bool) : Picture :=
  if wanted then picture.map List.reverse else picture

/-- After so many quarter turns clockwise. -/
def Picture.turned (picture : Picture) : Nat → Picture
  | 0 => picture
  | turns + 1 =>
    let rows := (turned picture turns).reverse
    (List.range (rows.headD []).length).map fun column => rows.map (·.getD column 0)

/-- The entries other than 0, with the first of them at (`r`, `c`). -/
def Picture.placedAt (picture : Picture) (r c : Int) : List (Int × Int × Int) :=
  let marks := (picture.entries 0 0).filter fun (_, _, n) => n ≠ 0
  let (top, left, _) := marks.headD (0, 0, 0)
  marks.map fun (down, right, n) => (r + (down - top), c + (right - left), n)

/-- The entries other than 0, with the middle of the picture at (`r`, `c`). -/
def Picture.centredOn (picture : Picture) (r c : Int) : List (Int × Int × Int) :=
  (picture.entries (r - picture.length / 2) (c - (picture.headD []).length / 2)).filter fun (_, _, n) => n ≠ 0
