/-- If the changes can be made, `P` holds afterwards. It unfolds to arithmetic. -/
def Rules.After {Move} (rules : Rules Move) (P : Position → Prop) : List Change → Position → Prop
  | [], p => P p
  | change :: rest, p =>
    let n := (rules.values change.place).wrap (change.result p)
    change.place ∈ rules.places → (rules.values change.place).holds n → rules.After P rest (p.put change.place n)
theorem Rules.After.sound {Move} {rules : Rules Move} {P changes p} (after : rules.After P changes p) (q)
    (made : rules.make changes p = some q) : P q := by
  induction changes generalizing p with
  | nil => cases made; exact after
  | cons change rest ih =>
    simp only [Rules.make, Option.ite_none_right_eq_some] at made
    exact ih (after made.1.1 made.1.2) made.2

theorem agrees {places free : List Place} {p target : Position}
    (same : ∀ place ∈ places, place ∉ free → p place = target place) (listed : List (Place × Int))
    (among : ∀ pair ∈ listed, pair.1 ∈ places ∧ pair.1 ∉ free ∧ target pair.1 = pair.2) :
    ∀ pair ∈ listed, p pair.1 = pair.2 :=
  fun pair member => have ⟨on, fixed, value⟩ := among pair member; (same _ on fixed).trans value

theorem range_begins {first last : Int} (some : first ≤ last) : range first last = first :: range (first + 1) last := by
  unfold range
  rw [show (last + 1 - first).toNat = (last + 1 - (first + 1)).toNat + 1 by omega, List.range_succ_eq_map]
  simp; omega

theorem range_ends {first last : Int} (none : last < first) : range first last = [] := by
  simp [range]; omega

/-- `simp` turns membership in a list of pairs into these forms, and cannot go on by itself. -/
theorem each_pair (x y : Int) (Rest P : Int → Int → Prop) :
    (∀ a b, (a = x ∧ b = y) ∨ Rest a b → P a b) ↔ P x y ∧ ∀ a b, Rest a b → P a b := by
  grind
theorem last_pair (x y : Int) (P : Int → Int → Prop) : (∀ a b, a = x → b = y → P a b) ↔ P x y := by
  grind

/-- A test of a value that is 0 or 1 is linear in it, which saves going through the cases. -/
theorem each_bit {p : Position} {place} {wanted yes no : Int} (low : 0 ≤ p place) (high : p place < 2 ∨ p place ≤ 1) :
    (if p place = wanted then yes else no) =
      (if 0 = wanted then yes else no) * (1 - p place) + (if 1 = wanted then yes else no) * p place := by
  obtain value | value : p place = 0 ∨ p place = 1 := by omega
  all_goals simp [value]
