/-- The position with these values in the rules' places. Elsewhere it is like the start. -/
def Rules.positionOf {Move} (rules : Rules Move) (start : Position) (values : List Int) : Position :=
  fun place => ((rules.places.zip values).lookup place).getD (start place)

/-- If the changes can be made, they lose for good, or lead to a row of the table that is no deeper than `depth`. -/
abbrev Rules.LeadsInto {Move} (rules : Rules Move) (table : List (List Int × Nat)) (Lost : Position → Prop)
    (depth : Nat) (changes : List Change) (p : Position) : Prop :=
  ∀ q ∈ rules.make changes p, Lost q ∨ ∃ next ∈ table, next.1 = rules.places.map q ∧ next.2 ≤ depth

/-- If no move leaves the table but to lose, no sequence does, as long as the search went on from each depth. -/
theorem Rules.by_search {Move} {rules : Rules Move} {start : Position} (table : List (List Int × Nat))
    (Lost : Position → Prop) (GoesOn : Nat → Prop) (stays_lost : rules.EachMove fun p q => Lost p → Lost q)
    (step : ∀ row ∈ table, GoesOn row.2 → ∀ p ∈ [rules.positionOf start row.1], ∀ move, rules.allowed p move →
      rules.LeadsInto table Lost (row.2 + 1) (rules.changes p move) p)
    {moves q} (played : rules.play moves start = some q) (bounds : rules.InBounds start)
    (first : (rules.places.map start, 0) ∈ table) (shallow : ∀ depth < moves.length, GoesOn depth) :
    Lost q ∨ ∃ row ∈ table, q = rules.positionOf start row.1 := by
  have untouched (place) (off : place ∉ rules.places) (changes) :
      ∀ p q, rules.make changes p = some q → q place = p place := by
    induction changes with
    | nil => simp +contextual [Rules.make]
    | cons change rest ih =>
      simp only [Rules.make, Option.ite_none_right_eq_some]
      exact fun p q ⟨⟨on, _⟩, made⟩ => (ih _ _ made).trans (if_neg fun (same : place = _) => off (same ▸ on))
  have same (p : Position) (elsewhere : ∀ place ∉ rules.places, p place = start place) :
      p = rules.positionOf start (rules.places.map p) := by
    clear step stays_lost untouched first shallow played bounds
    funext place
    replace elsewhere := elsewhere place
    unfold positionOf
    generalize rules.places = places at elsewhere
    induction places with
    | nil => simpa using elsewhere
    | cons head rest ih => by_cases here : place = head <;> simp_all [List.lookup_cons, beq_false_of_ne]
  let P (n) (p : Position) := (∀ place ∉ rules.places, p place = start place) ∧
    (n ≤ moves.length → Lost p ∨ ∃ row ∈ table, row.1 = rules.places.map p ∧ row.2 ≤ n)
  have ⟨_, elsewhere, found⟩ := by_induction P ?_ played bounds 0 ⟨fun _ _ => rfl, fun _ => .inr ⟨_, first, rfl, by simp⟩⟩
  · exact (found (by omega)).imp_right fun ⟨row, listed, equal, _⟩ => ⟨row, listed, equal ▸ same q elsewhere⟩
  · refine fun n p move q bounds legal made ⟨elsewhere, found⟩ =>
      ⟨fun place off => (untouched place off _ _ _ made).trans (elsewhere place off), fun _ => ?_⟩
    obtain lost | ⟨row, listed, equal, _⟩ := found (by omega)
    · exact .inl (stays_lost p bounds move legal q made lost)
    · have := step row listed (shallow _ (by omega)) p (by simpa [equal] using same p elsewhere) move legal q made
      exact this.imp_right fun ⟨next, listed, equal, _⟩ => ⟨next, listed, equal, by omega⟩
