def Picture.valueAt (picture : Picture) (down across : Int) : Int := (picture.getD down.toNat []).getD across.toNat 0

/-- The weighted sum of a position. -/
def Rules.weigh {Move} (rules : Rules Move) (weight : Place → Int) (p : Position) : Int :=
  sum rules.places fun place => weight place * p place

theorem Rules.weigh_put {Move} {rules : Rules Move} (distinct : rules.places.Nodup) {place} (on : place ∈ rules.places)
    (weight p n) : rules.weigh weight (p.put place n) = rules.weigh weight p + weight place * (n - p place) := by
  have each (places : List Place) : sum places (fun other => weight other * p.put place n other) =
      sum places (fun other => weight other * p other) + places.count place * (weight place * (n - p place)) := by
    induction places with
    | nil => simp [sum]
    | cons first rest ih =>
      simp only [sum, List.map_cons, List.sum_cons, List.count_cons] at ih ⊢
      rw [ih]
      by_cases same : first = place <;> simp [Position.put, same] <;> grind
  simp [weigh, each, distinct.count, on]

theorem Rules.weigh_agrees {Move} {rules : Rules Move} {p target : Position}
    (same : ∀ place ∈ rules.places, p place = target place) (weight) : rules.weigh weight p = rules.weigh weight target :=
  congrArg List.sum <| List.map_congr_left fun place on => by rw [same place on]

/-- A change adds a fixed amount, and wrapping round alters the weighted sum by a multiple of `modulus`. -/
def Rules.addsPlainly {Move} (rules : Rules Move) (weight : Place → Int) (modulus : Int) : Change → Bool
  | .add place _ => match rules.values place with
    | .modulo own => modulus ∣ weight place * own
    | _ => true
  | _ => false

/-- What such changes add to the weighted sum. -/
def gain (weight : Place → Int) (changes : List Change) : Int :=
  sum changes fun change => weight change.place * change.result fun _ => 0

/-- The changes have a gain that passes the test, or else they leave the board. -/
abbrev Rules.Gains {Move} (rules : Rules Move) (weight : Place → Int) (modulus : Int)
    (test : Int → Prop) (changes : List Change) : Prop :=
  (changes.all (rules.addsPlainly weight modulus) ∧ test (gain weight changes)) ∨
    ∃ change ∈ changes, change.place ∉ rules.places
theorem Rules.Gains.sound {Move} {rules : Rules Move} {weight modulus test changes p q}
    (distinct : rules.places.Nodup) (gains : rules.Gains weight modulus test changes)
    (made : rules.make changes p = some q) :
    ∃ added wraps, test added ∧ rules.weigh weight q = rules.weigh weight p + added + modulus * wraps := by
  suffices (∀ change ∈ changes, change.place ∈ rules.places) ∧ (changes.all (rules.addsPlainly weight modulus) →
      ∃ wraps, rules.weigh weight q = rules.weigh weight p + gain weight changes + modulus * wraps) by
    rcases gains with ⟨plain, passes⟩ | ⟨change, listed, off⟩
    · exact (this.2 plain).elim fun wraps equal => ⟨_, wraps, passes, equal⟩
    · exact absurd (this.1 change listed) off
  clear gains
  induction changes generalizing p with
  | nil => cases made; exact ⟨by simp, fun _ => ⟨0, by simp [gain, sum]⟩⟩
  | cons change rest ih =>
    simp only [Rules.make, Option.ite_none_right_eq_some] at made
    obtain ⟨on, later⟩ := ih made.2
    refine ⟨by simpa using ⟨made.1.1, on⟩, fun plain => ?_⟩
    rw [List.all_cons, Bool.and_eq_true] at plain
    obtain ⟨wraps, equal⟩ := later plain.2
    rcases change with ⟨place, n⟩ | _ | _ <;> simp only [addsPlainly, Bool.false_eq_true, false_and] at plain
    have on := made.1.1
    simp only [equal, weigh_put distinct (place := place) on, gain, sum, List.map_cons, List.sum_cons, Change.place, Change.result]
    cases kind : rules.values place <;> simp only [kind, Values.wrap, Int.emod_def, decide_eq_true_eq] at plain ⊢
    case modulo own =>
      obtain ⟨times, _⟩ := plain.1
      exact ⟨wraps - times * ((p place + n) / own), by grind⟩
    all_goals exact ⟨wraps, by grind⟩

theorem Rules.keeps_remainder {Move} {rules : Rules Move} {weight modulus changes p}
    (distinct : rules.places.Nodup) (gains : rules.Gains weight modulus (modulus ∣ ·) changes) (q)
    (made : rules.make changes p = some q) :
    rules.weigh weight q % modulus = rules.weigh weight p % modulus := by
  obtain ⟨_, _, ⟨_, rfl⟩, equal⟩ := gains.sound distinct made
  rw [equal, Int.add_mul_emod_self_left, Int.add_mul_emod_self_left]

theorem Rules.keeps_sum {Move} {rules : Rules Move} {weight changes p}
    (distinct : rules.places.Nodup) (gains : rules.Gains weight 0 (· = 0) changes) (q)
    (made : rules.make changes p = some q) :
    rules.weigh weight q = rules.weigh weight p := by
  have := gains.sound distinct made
  omega

theorem Rules.adds_at_most {Move} {rules : Rules Move} {weight most changes p}
    (distinct : rules.places.Nodup) (gains : rules.Gains weight 0 (· ≤ most) changes) (q)
    (made : rules.make changes p = some q) :
    rules.weigh weight q ≤ rules.weigh weight p + most := by
  have := gains.sound distinct made
  omega

/-- The weight of these squares passes the test, or else they leave the board. -/
abbrev Tiling.Weighs {Tile} (tiling : Tiling Tile) (weight : Place → Int) (test : Int → Prop) (squares : List Place) :=
  test (sum squares weight) ∨ ∃ square ∈ squares, square ∉ tiling.places

/-- If each tile has a weight that passes a test which sums keep, then so has a board that can be tiled. -/
theorem Tiling.by_colouring {Tile} {tiling : Tiling Tile} (weight : Place → Int) (test : Int → Prop)
    (each : ∀ tile, tiling.allowed tile → tiling.Weighs weight test (tiling.squares tile))
    (zero : test 0) (add : ∀ a b, test a → test b → test (a + b))
    (whole : ¬ test (sum tiling.places weight)) : ¬ tiling.Tileable := by
  rintro ⟨tiles, legal, cover⟩
  have same : sum (tiles.flatMap tiling.squares) weight = sum tiling.places weight :=
    (cover.map weight).foldr_eq' (by intros; omega) 0
  have on := cover.subset
  refine whole (same ▸ ?_)
  clear same cover
  induction tiles with
  | nil => exact zero
  | cons tile rest ih =>
    simp only [List.flatMap_cons, List.append_subset, List.forall_mem_cons, sum, List.map_append, List.sum_append] at *
    exact add _ _ (Or.resolve_right (each tile legal.1) fun ⟨_, listed, off⟩ => off (on.1 listed)) (ih legal.2 on.2)
