//! Which columns each row has, without the entries; or the other way round.

/// Many lists of indices, in one block of memory.
pub struct Incidence {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Incidence {
    /// The lists, and their members together, must each number below 2^32.
    pub fn new(lists: impl Iterator<Item = impl Iterator<Item = usize>>, most_members: usize) -> Incidence {
        let (mut starts, mut members) =
            (Vec::with_capacity(lists.size_hint().0 + 1), Vec::with_capacity(most_members));
        starts.push(0);
        for list in lists {
            for member in list {
                members.push(member as u32);
            }
            starts.push(members.len() as u32);
        }
        Incidence { starts, members }
    }

    /// How many lists there are.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The members of one list.
    #[inline]
    pub fn of(&self, list: usize) -> &[u32] {
        &self.members[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// For each number below `width`, the lists that it is in.
    pub fn transposed(&self, width: usize) -> Incidence {
        let mut starts = vec![0u32; width + 2];
        self.members.iter().for_each(|member| starts[*member as usize + 2] += 1);
        (2..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        // Filling a list moves its start up to the next one's, which is why they are kept one place on.
        let mut members = vec![0; self.members.len()];
        for list in 0..self.len() {
            for member in self.of(list) {
                let next = &mut starts[*member as usize + 1];
                members[*next as usize] = list as u32;
                *next += 1;
            }
        }
        starts.pop();
        Incidence { starts, members }
    }
}
