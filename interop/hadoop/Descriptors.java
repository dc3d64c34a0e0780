import java.util.*;
import org.apache.hadoop.thirdparty.protobuf.DescriptorProtos.FileDescriptorSet;
import org.apache.hadoop.thirdparty.protobuf.Descriptors.FileDescriptor;

/** Prints, in base64, the descriptors that some of Hadoop's generated classes hold and import. Usage: Descriptors CLASS... */
public class Descriptors {
  public static void main(String[] classes) throws Exception {
    Set<FileDescriptor> files = new LinkedHashSet<>();
    for (String name : classes) gather((FileDescriptor) Class.forName(name).getMethod("getDescriptor").invoke(null), files);
    FileDescriptorSet.Builder set = FileDescriptorSet.newBuilder();
    for (FileDescriptor file : files) set.addFile(file.toProto());
    System.out.println(Base64.getEncoder().encodeToString(set.build().toByteArray()));
  }

  static void gather(FileDescriptor file, Set<FileDescriptor> files) {
    if (files.add(file)) for (FileDescriptor imported : file.getDependencies()) gather(imported, files);
  }
}
